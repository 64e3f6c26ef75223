#pragma once

#include <vector>

#include "spin/spin_system.h"
#include "verify/verification.h"

namespace wcg::spin {

/// A few sweeps and the totals in shaders, against the host.
std::vector<Check> check_spins(const Context& context, const Board& board, Layout layout,
                               const RandomOptions& random);

/// The same for a selection that has each model in each layout, and each generator.
std::vector<Check> check_spin_models(const Context& context, std::uint64_t seed);

}  // namespace wcg::spin
