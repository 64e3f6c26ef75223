#pragma once

#include "solvers/linear_operator.h"

namespace wcg {

/// p^dagger S p, as `weight` times the norm of `sums`.
struct Curvature {
  Sums sums;
  double weight = 1;
};

/// A matrix S that takes two sweeps. A positive one is a constant plus a square, so its curvature
/// is known after the first, and a step of CG can fuse its new residual with the second.
class TwoSweepOperator : public LinearOperator {
 public:
  /// Of a positive S only. Returns the curvature of S + shift along `in`.
  virtual Curvature first_sweep(const Field& in, double shift) = 0;
  /// What apply() does, once first_sweep() has run on the same vector.
  virtual Sums second_sweep(const Field& in, const Update& update) = 0;
};

}  // namespace wcg
