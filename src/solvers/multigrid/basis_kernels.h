#pragma once

#include "lattice/kernel.h"

// What Basis runs; their shaders say what each does.
namespace wcg::multigrid {

extern const Kernel restriction_kernel, squares_kernel, probe_kernel;
extern const Kernel prolongation_kernel, column_kernel;
extern const Kernel store_kernel;

}  // namespace wcg::multigrid
