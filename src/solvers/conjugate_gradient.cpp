#include "solvers/conjugate_gradient.h"

#include <limits>

namespace wcg {

ConjugateGradient::ConjugateGradient(LinearOperator& matrix, std::size_t kept_directions)
    : Krylov(matrix) {
  while (directions_.size() < kept_directions) directions_.push_back(matrix.make_vector());
}

void ConjugateGradient::restart(const Sums& norm) {
  norm_ = previous_norm_ = norm;
  held_back_.clear();
  steps_ = 0;
  for (const auto& direction : directions_) backend().apply({.result = direction.get()});
}

Sums ConjugateGradient::step() {
  Field* const r = &residual();
  const Field* const last_p = &last_direction();
  Field* const p = &direction(steps_++);
  const Coefficient beta = norm_.norm2() / previous_norm_.norm2();
  previous_norm_ = norm_;

  Coefficient alpha;
  if (matrix().is_positive()) {
    // p = r + beta p;  r -= alpha S p
    backend().apply({.result = p, .terms = {{1.0, r}, {beta, last_p}}});
    curvature_ = matrix().first_sweep(*p, shift_);
    alpha = (1 / curvature_.weight) * (norm_.norm2() / curvature_.sum);
    norm_ = matrix().second_sweep(
        *p, shift_, {.result = r, .factor = -alpha, .terms = {{1.0, r}}, .norm2 = true});
  } else {
    // p = S^dagger r + beta p;  r -= alpha S p
    const Sums of_p =
        matrix().apply_adjoint(*r, {.result = p, .terms = {{beta, last_p}}, .norm2 = true});
    alpha = norm_.norm2() / of_p.norm2();
    norm_ = matrix().apply(*p, {.result = r, .factor = -alpha, .terms = {{1.0, r}}, .norm2 = true});
  }

  held_back_.push_back({alpha, p});
  if (held_back_.size() == directions_.size()) flush();
  return norm_;
}

void ConjugateGradient::flush() {
  if (held_back_.empty()) return;
  // Steps of length zero fill the list, so that one kernel serves every flush.
  for (std::size_t n = steps_; held_back_.size() < directions_.size(); ++n) {
    held_back_.push_back({0.0 * held_back_.front().factor, &direction(n)});
  }
  held_back_.push_back({1.0, &increment()});
  backend().apply({.result = &increment(), .terms = held_back_});
  held_back_.clear();
}

// The residual of CG can stay above its early values for very long. In double precision nothing
// could take over, so only divergence or the iteration limit ends it.
Index ConjugateGradient::patience() const {
  const bool last_resort = residual().type().precision() == Precision::double_;
  return last_resort ? std::numeric_limits<int>::max() : 2000;
}

double ConjugateGradient::flops_per_step() const {
  return (matrix().is_positive() ? 1 : 2) * matrix().flops() + 5 * vector_flops();
}

}  // namespace wcg
