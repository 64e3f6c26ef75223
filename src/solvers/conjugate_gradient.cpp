#include "solvers/conjugate_gradient.h"

namespace wcg {

ConjugateGradient::ConjugateGradient(const KrylovSystem& system)
    : system_(system),
      direction_(system.make_vector()),
      image_(system.matrix.is_positive() ? system.make_vector() : nullptr) {}

void ConjugateGradient::restart(Sums residual) {
  residual_ = residual;
  previous_residual_.reset();
}

Sums ConjugateGradient::step() {
  LinearOperator& matrix = system_.matrix;
  Field* const r = &system_.residual;
  Field* const x = &system_.increment;
  Field* const p = direction_.get();

  Update turn{.result = p};
  if (previous_residual_)
    turn.terms.push_back({residual_.norm2() / previous_residual_->norm2(), p});
  previous_residual_ = residual_;

  if (matrix.is_positive()) {
    // p = r + beta p;  r -= alpha S p;  x += alpha p
    turn.terms.push_back({1.0, r});
    system_.backend.apply(turn);
    curvature_ = matrix.apply(*p, {.result = image_.get(), .dot_with = p});
    const Coefficient alpha = residual_.norm2() / curvature_.real_dot();
    residual_ = system_.backend.apply({.result = r,
                                       .terms = {{1.0, r}, {-alpha, image_.get()}},
                                       .accumulator = x,
                                       .increments = {{alpha, p}},
                                       .norm2 = true});
  } else {
    // p = S^dagger r + beta p;  r -= alpha S p;  x += alpha p
    turn.norm2 = true;
    const Coefficient alpha = residual_.norm2() / matrix.apply_adjoint(*r, turn).norm2();
    residual_ = matrix.apply(*p, {.result = r,
                                  .factor = -alpha,
                                  .terms = {{1.0, r}},
                                  .accumulator = x,
                                  .increments = {{alpha, p}},
                                  .norm2 = true});
  }
  return residual_;
}

double ConjugateGradient::flops_per_step() const {
  return (system_.matrix.is_positive() ? 1 : 2) * system_.matrix.flops() +
         5 * system_.vector_flops();
}

}  // namespace wcg
