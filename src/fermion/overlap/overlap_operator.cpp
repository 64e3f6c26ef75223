#include "fermion/overlap/overlap_operator.h"

#include <cmath>

namespace wcg {

void OverlapOperator::apply(const Field& in, Field& out, double tolerance) {
  sign_.apply(in, *image_, tolerance);
  space().backend().apply({.result = &out, .terms = {{a, &in}, {b, image_.get()}}});
}

// V^dagger = gamma5 V gamma5
void OverlapOperator::apply_adjoint(const Field& in, Field& out, double tolerance) {
  sign_.project(in, *image_, Chirality::gamma5);
  sign_.apply(*image_, *image_, tolerance, Chirality::gamma5);
  space().backend().apply({.result = &out, .terms = {{a, &in}, {b, image_.get()}}});
}

Sums ChiralSquare::multiply(const Field& in, const Update& update, bool /*adjoint*/) {
  const double a = overlap_.a;
  const double b = overlap_.b;
  overlap_.sign().apply(in, *turned_, tolerance_, sector_);
  return backend().apply(
      without_operator(update, {{a * a + b * b, &in}, {2 * a * b, turned_.get()}}));
}

ChiralSquare::Outcome ChiralSquare::solve(const Field& b, Field& y, double target,
                                          Index max_steps) {
  // An error E in one step parts the true residual from the recurrence's by |E| alpha |p|.
  constexpr double share_of_each_step = 0.05;
  // Beside the lowest curvature seen, so that the matrix stays positive.
  constexpr double largest_relative_error = 0.02;
  constexpr double diverging_growth = 1e6;

  if (!cg_) cg_.emplace(*this, 1);
  const Sums start =
      backend().apply({.result = &cg_->residual(), .terms = {{1.0, &b}}, .norm2 = true});
  const double source = std::sqrt(start.values().norm2);
  cg_->begin(source, target);
  cg_->restart(start);
  double residual = source;
  double direction = source;
  double lowest_curvature = overlap_.a * overlap_.a + overlap_.b * overlap_.b;
  double longest_step = 2 / lowest_curvature;
  Outcome outcome;
  while (residual > target && residual < diverging_growth * source &&
         std::ssize(outcome.residuals) < max_steps) {
    tolerance_ = std::min(share_of_each_step * target / (longest_step * direction),
                          largest_relative_error * lowest_curvature) /
                 (2 * overlap_.a * overlap_.b);
    const double before = std::exchange(residual, std::sqrt(cg_->step().values().norm2));
    outcome.residuals.push_back(residual);
    const double curvature = cg_->curvature().value();
    if (!(curvature > 0)) break;
    longest_step = std::max(longest_step, before * before / curvature);
    lowest_curvature = std::min(lowest_curvature, curvature / (direction * direction));
    direction = std::hypot(residual, std::pow(residual / before, 2) * direction);
  }
  copy(cg_->increment(), y);
  outcome.converged = residual <= target;
  return outcome;
}

QuarkField overlap_times(SignFunction& sign, const Action& action, const QuarkField& x,
                         bool adjoint) {
  // The solver within squares the norm.
  const double norm = x.norm();
  if (norm == 0) return x;
  const auto image = sign.space().make();
  copy(x, *image);
  sign.space().scale(*image, 1 / norm, *image);
  OverlapOperator overlap(sign, action);
  adjoint ? overlap.apply_adjoint(*image, *image, 0) : overlap.apply(*image, *image, 0);
  sign.space().scale(*image, norm, *image);
  return QuarkField::of(*image);
}

QuarkField overlap_residual(SignFunction& sign, const Action& action, const QuarkField& b,
                            const QuarkField& x) {
  QuarkField residual = overlap_times(sign, action, x);
  for (const Parity parity : both_parities) {
    const auto values = residual.half(parity).values();
    std::ranges::transform(b.half(parity).values(), values, values.begin(), std::minus<>());
  }
  return residual;
}

}  // namespace wcg
