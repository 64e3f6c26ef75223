#pragma once

#include "lattice/eigen_views.h"

namespace wcg {

/// The Hermitian gamma matrix of direction x, y, z or t, in the DeGrand-Rossi basis.
const SpinMatrix& gamma(int mu);

/// gamma_x gamma_y gamma_z gamma_t, which is diag(1, 1, -1, -1).
const SpinMatrix& gamma5();

}  // namespace wcg
