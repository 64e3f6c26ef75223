#pragma once

#include "hmc/hmc_options.h"
#include "runtime/context.h"
#include "verify/verification.h"

namespace wcg {

/// Every Kernel there is. One that is listed here is in `verify`.
Kernels all_kernels();

/// Each shader against its CPU function, on random fields. In double precision, those that have it.
std::vector<Check> check_kernels(Backend& backend, const Kernels& kernels, Precision precision,
                                 std::uint64_t seed);

/// Sums with a momentum over time slices, against the host's.
Check check_slice_sums(Backend& backend, Precision precision, std::uint64_t seed);

/// The shaders of each random-number generator against the host.
std::vector<Check> check_random(const Context& context, std::uint64_t seed);

/// Throws a ResourceError if a kernel of HMC fails on a small lattice. Unlike a solve, a trajectory
/// has no result for the host to check, and a miscompiled shader would bias the ensemble unnoticed.
void require_sound_dynamics(Context& context, const HmcOptions& options);

}  // namespace wcg
