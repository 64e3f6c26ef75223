#pragma once

#include "lattice/eigen_views.h"

namespace wcg {

/// The Hermitian gamma matrix of direction x, y, z or t, in the DeGrand-Rossi basis.
const SpinMatrix& gamma(int mu);

/// gamma_x gamma_y gamma_z gamma_t, which is diag(1, 1, -1, -1).
const SpinMatrix& gamma5();

/// A product of gamma matrices has one element in each row i: `phases[i]`, in column i ^ `flip`.
struct GammaProduct {
  explicit GammaProduct(const SpinMatrix& matrix) : phases(matrix.rowwise().sum()) {
    matrix.row(0).cwiseAbs2().maxCoeff(&flip);
  }

  Eigen::Vector4cd phases;
  int flip = 0;
};

}  // namespace wcg
