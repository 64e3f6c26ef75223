#include "solvers/conjugate_gradient.h"

#include <limits>

namespace wcg {

ConjugateGradient::ConjugateGradient(const KrylovSystem& system, std::size_t kept_directions)
    : system_(system) {
  while (directions_.size() < kept_directions) directions_.push_back(system.make_vector());
}

void ConjugateGradient::restart(Sums residual) {
  residual_ = previous_residual_ = residual;
  held_back_.clear();
  steps_ = 0;
  for (const auto& direction : directions_) system_.backend.apply({.result = direction.get()});
}

void ConjugateGradient::take_over(const ConjugateGradient& other) {
  restart(other.previous_residual_);
  system_.backend.apply({.result = &last_direction(), .terms = {{1.0, &other.last_direction()}}});
}

Sums ConjugateGradient::step() {
  TwoSweepOperator& matrix = system_.matrix;
  Field* const r = &system_.residual;
  const Field* const last_p = &last_direction();
  Field* const p = &direction(steps_++);
  const Coefficient beta = residual_.norm2() / previous_residual_.norm2();
  previous_residual_ = residual_;

  Coefficient alpha;
  if (matrix.is_positive()) {
    // p = r + beta p;  r -= alpha S p
    system_.backend.apply({.result = p, .terms = {{1.0, r}, {beta, last_p}}});
    curvature_ = matrix.first_sweep(*p, 0);
    alpha = (1 / curvature_.weight) * (residual_.norm2() / curvature_.sums.norm2());
    residual_ = matrix.second_sweep(
        *p, {.result = r, .factor = -alpha, .terms = {{1.0, r}}, .norm2 = true});
  } else {
    // p = S^dagger r + beta p;  r -= alpha S p
    const Sums of_p =
        matrix.apply_adjoint(*r, {.result = p, .terms = {{beta, last_p}}, .norm2 = true});
    alpha = residual_.norm2() / of_p.norm2();
    residual_ =
        matrix.apply(*p, {.result = r, .factor = -alpha, .terms = {{1.0, r}}, .norm2 = true});
  }

  held_back_.push_back({alpha, p});
  if (held_back_.size() == directions_.size()) flush();
  return residual_;
}

void ConjugateGradient::flush() {
  if (held_back_.empty()) return;
  // Steps of length zero fill the list, so that one kernel serves every flush.
  for (std::size_t n = steps_; held_back_.size() < directions_.size(); ++n) {
    held_back_.push_back({0.0 * held_back_.front().factor, &direction(n)});
  }
  held_back_.push_back({1.0, &system_.increment});
  system_.backend.apply({.result = &system_.increment, .terms = held_back_});
  held_back_.clear();
}

// The residual of CG can stay above its early values for very long. In double precision nothing
// could take over, so only divergence or the iteration limit ends it.
Index ConjugateGradient::patience() const {
  const bool last_resort = system_.residual.shape().precision == Precision::double_;
  return last_resort ? std::numeric_limits<int>::max() : 2000;
}

double ConjugateGradient::flops_per_step() const {
  return (system_.matrix.is_positive() ? 1 : 2) * system_.matrix.flops() +
         5 * system_.vector_flops();
}

}  // namespace wcg
