#pragma once

#include <vector>

#include "measure/verification.h"
#include "spin/spin_system.h"

namespace wcg::spin {

/// A few sweeps and the totals in shaders, against their twins on the host.
std::vector<Check> check_spins(const gpu::Executor& executor, const Board& board, Layout layout,
                               const RandomOptions& random);

/// The same for a selection that has each model in each layout, and each generator.
std::vector<Check> check_spin_models(const gpu::Executor& executor, std::uint64_t seed);

}  // namespace wcg::spin
