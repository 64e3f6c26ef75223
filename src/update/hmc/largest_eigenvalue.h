#pragma once

#include "lattice/backend.h"
#include "solvers/linear_operator.h"

namespace wcg::update {

/// Of `scale` times a positive operator, from below, by a few Lanczos steps from `start`: to about
/// 1%. The scaled spectrum should be a few units wide. Both work fields are overwritten.
double largest_eigenvalue(Backend& backend, LinearOperator& positive, double scale,
                          const Field& start, Field& work, Field& more_work);

}  // namespace wcg::update
