#include "solvers/multigrid/smoother.h"

#include <cmath>

namespace wcg::multigrid {
namespace {

constexpr int power_steps = 24;
// A step times an eigenvalue must stay below 2, and the power method comes from below.
constexpr double stable_product = 1.7;

}  // namespace

Smoother::Smoother(const EvenOddOperator& rows, int sources, int steps, bool has_adjoint)
    : matrix_(rows, sources),
      steps_(steps),
      has_adjoint_(has_adjoint),
      iterate_(matrix_.make_vector()) {}

// The step that damps noise best, unless it would magnify the largest eigenvalues.
void Smoother::adapt(const Field& noise) {
  const auto start = [&] {
    return matrix_.apply(noise, {.result = iterate_.get(), .dot_with = &noise}).values();
  };
  is_normal_ = false;
  const SumValues first = start();
  step_ = std::min(first.dot.real() / first.norm2, longest_stable_step(std::sqrt(first.norm2)));
  is_normal_ = has_adjoint_ && magnifies(noise);
  if (is_normal_) step_ = longest_stable_step(std::sqrt(start().norm2));
}

// By the power method, from the iterate of that norm.
double Smoother::longest_stable_step(double norm) {
  for (int n = 0; n < power_steps; ++n) {
    if (is_normal_) matrix_.apply_adjoint(*iterate_, {.result = iterate_.get()});
    const Update power{.result = iterate_.get(), .factor = 1 / norm, .norm2 = true};
    norm = std::sqrt(matrix_.apply(*iterate_, power).values().norm2);
  }
  return stable_product / norm;
}

// The few modes that have just crossed the origin do not show here. The coarse lattice has them.
bool Smoother::magnifies(const Field& noise) {
  Field* const error = iterate_.get();
  const Update start{.result = error, .terms = {{1.0, &noise}}, .norm2 = true};
  const double before = matrix_.backend().apply(start).values().norm2;
  const Update step{.result = error, .factor = -step_, .terms = {{1.0, error}}, .norm2 = true};
  for (int n = 1; n < power_steps; ++n) matrix_.apply(*error, step);
  return matrix_.apply(*error, step).values().norm2 > before;
}

void Smoother::smooth(const Field& b, Field& x, double weight) {
  Field* const iterate = iterate_.get();
  for (int n = 1; n <= steps_; ++n, weight = 1) {
    if (is_normal_) {
      matrix_.apply(x, {.result = iterate, .factor = -weight, .terms = {{1.0, &b}}});
      matrix_.apply_adjoint(*iterate, {.result = &x, .factor = step_, .terms = {{weight, &x}}});
    } else {
      const Field* const from = n == 1 ? &x : iterate;
      matrix_.apply(*from, {.result = n == steps_ ? &x : iterate,
                            .factor = -step_ * weight,
                            .terms = {{weight, from}, {step_, &b}}});
    }
  }
}

}  // namespace wcg::multigrid
