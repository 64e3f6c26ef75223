#pragma once

#include <functional>

#include "solvers/eigen/vector_space.h"
#include "solvers/linear_operator.h"

namespace wcg {

/// Conjugate gradient for a positive matrix that takes many sums of its own, or a whole inner
/// solve, in each step. No ticket would outlive that, so this form reads every number at once.
class StepwiseCg {
 public:
  /// Called before each step with the error, as a matrix norm, that this step can bear.
  using Relax = std::function<void(double allowed_error)>;

  struct Outcome {
    bool converged = false;
    /// The norm of the residual after each step.
    std::vector<double> residuals;
  };

  explicit StepwiseCg(VectorSpace& space)
      : space_(space), direction_(space.make()), image_(space.make()) {}

  /// Sets `x` to the solution for `residual`, whose norm it lowers to `target`. `typical` is the
  /// size of the matrix's middle eigenvalues.
  Outcome solve(LinearOperator& matrix, Field& residual, Field& x, double target, Index max_steps,
                const Relax& relax = {}, double typical = 1);

 private:
  VectorSpace& space_;
  std::unique_ptr<Field> direction_;
  std::unique_ptr<Field> image_;
};

}  // namespace wcg
