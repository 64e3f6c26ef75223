#pragma once

#include "solvers/even_odd.h"

namespace wcg::multigrid {

/// Richardson's iteration on the Schur complement S of one level. Its spectrum fills a disc, where
/// no polynomial does much better, and these steps need neither sums nor passes of their own.
///
/// Well beyond the critical mass that disc covers the origin, and no polynomial in S can damp it.
/// The iteration then runs on the normal equations, if S has an adjoint.
class Smoother {
 public:
  Smoother(const EvenOddOperator& rows, int sources, int steps, bool has_adjoint);

  const LinearOperator& matrix() const { return matrix_; }
  /// Measures the step, and chooses the equations. It is due whenever the mass has changed.
  void adapt(const Field& noise);
  /// Improves on `weight` times x as a solution of S x = b.
  void smooth(const Field& b, Field& x, double weight);
  double flops() const { return (is_normal_ ? 2 : 1) * steps_ * matrix_.flops(); }

 private:
  double longest_stable_step(double norm);
  bool magnifies(const Field& noise);

  EvenSchur matrix_;
  int steps_;
  bool has_adjoint_;
  /// Whether it runs on the normal equations.
  bool is_normal_ = false;
  /// Until it is measured, any but 1, which would get kernels of its own.
  double step_ = 0.5;
  std::unique_ptr<Field> iterate_;
};

}  // namespace wcg::multigrid
