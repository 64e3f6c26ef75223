#pragma once

#include <vector>

#include "gpu/executor.h"
#include "measure/verification.h"

namespace wcg::update {

/// Each shader of a trajectory against its twin on the host, on a random field.
std::vector<Check> check_dynamics(const gpu::Executor& executor, bool doubles_on_device,
                                  const Geometry& geometry, std::uint64_t seed);

/// Throws a ResourceError if any of those fails on a small lattice. Unlike a solve, a trajectory
/// has no result for the host to check, and a miscompiled shader would bias the ensemble unnoticed.
void require_sound_dynamics(const gpu::Executor& executor, bool doubles_on_device);

}  // namespace wcg::update
