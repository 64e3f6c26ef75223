#pragma once

#include "lattice/update.h"

namespace wcg {

/// A matrix, as a Krylov method sees it. Its output feeds an Update, so that both take one sweep.
class LinearOperator {
 public:
  virtual ~LinearOperator() = default;

  virtual Sums apply(const Field& in, const Update& update) = 0;
  virtual Sums apply_adjoint(const Field& in, const Update& update) = 0;

  /// Whether it is Hermitian and positive definite.
  virtual bool is_positive() const = 0;
  /// Of one application.
  virtual double flops() const = 0;
};

}  // namespace wcg
