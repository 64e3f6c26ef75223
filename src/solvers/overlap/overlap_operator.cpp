#include "solvers/overlap/overlap_operator.h"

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

Sums ChiralSquare::apply(const Field& in, const Update& update) {
  const double a = overlap_.a;
  const double b = overlap_.b;
  overlap_.sign().apply(in, *image_, tolerance_, sector_);
  Update rest = update;
  rest.factor = 1.0;
  rest.terms.push_back({update.factor * (a * a + b * b), &in});
  rest.terms.push_back({update.factor * (2 * a * b), image_.get()});
  return overlap_.space().backend().apply(rest);
}

StepwiseCg::Outcome ChiralSquare::solve(Field& residual, Field& y, double target, Index max_steps) {
  const double a = overlap_.a;
  const double b = overlap_.b;
  if (!cg_) cg_.emplace(overlap_.space());
  const auto relax = [&](double allowed_error) { tolerance_ = allowed_error / (2 * a * b); };
  return cg_->solve(*this, residual, y, target, max_steps, relax, a * a + b * b);
}

}  // namespace wcg
