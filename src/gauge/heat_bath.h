#pragma once

#include "lattice/backend.h"

// The updates of the Wilson action that change each link on its own, through three SU(2) subgroups
// (Cabibbo and Marinari, 1982). The links are of the moving_link_type().
namespace wcg {

/// `sweep` chooses the random numbers, which cannot be the LCG's.
void heat_bath_sweep(Field& links, double beta, const RandomOptions& random, Index sweep);
void overrelaxation_sweep(Field& links);

Kernels heat_bath_kernels();

}  // namespace wcg
