#pragma once

#include <vector>

#include "gpu/executor.h"
#include "measure/verification.h"

namespace wcg::update {

/// The shaders of each random-number generator against their twins on the host.
std::vector<Check> check_random(const gpu::Executor& executor, std::uint64_t seed);

/// The same for heat bath, over-relaxation, plaquette and flow, on a random field.
std::vector<Check> check_gauge_updates(const gpu::Executor& executor, const Geometry& geometry,
                                       std::uint64_t seed);

}  // namespace wcg::update
