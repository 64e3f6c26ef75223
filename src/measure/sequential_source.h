#pragma once

#include "lattice/gamma.h"
#include "measure/correlator.h"

namespace wcg {

/// exp(i p x) G S(x) on one time slice, and zero elsewhere, for Wilson vectors S that the back end
/// can reach and a product G of gamma matrices. Its solution closes a three-point function.
std::unique_ptr<Field> sequential_source(Backend& backend, const Field& propagator, int time,
                                         const SpinMatrix& gammas, const Momentum& momentum = {});

Kernels sequential_source_kernels();

}  // namespace wcg
