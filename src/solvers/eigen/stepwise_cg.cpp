#include "solvers/eigen/stepwise_cg.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// An error E in one step parts the true residual from the recurrence's by |E| alpha |p|.
constexpr double share_of_each_step = 0.05;
// Beside the lowest curvature seen, so that the matrix stays positive.
constexpr double largest_relative_error = 0.02;
constexpr double diverging_growth = 1e6;

}  // namespace

StepwiseCg::Outcome StepwiseCg::solve(LinearOperator& matrix, Field& residual, Field& x,
                                      double target, Index max_steps, const Relax& relax,
                                      double typical) {
  Backend& backend = space_.backend();
  Field* const p = direction_.get();
  backend.apply({.result = &x});
  double residual2 =
      backend.values(backend.apply({.result = p, .terms = {{1.0, &residual}}, .norm2 = true}))
          .norm2;
  double direction2 = residual2;
  const double diverged2 = diverging_growth * diverging_growth * residual2;
  double longest_step = 2 / typical;
  double lowest_curvature = typical;

  Outcome outcome;
  while (residual2 > target * target && residual2 < diverged2 &&
         std::ssize(outcome.residuals) < max_steps) {
    if (relax) {
      relax(std::min(share_of_each_step * target / (longest_step * std::sqrt(direction2)),
                     largest_relative_error * lowest_curvature));
    }
    const double curvature =
        backend.values(matrix.apply(*p, {.result = image_.get(), .dot_with = p})).dot.real();
    if (!(curvature > 0)) break;
    const double alpha = residual2 / curvature;
    longest_step = std::max(longest_step, alpha);
    lowest_curvature = std::min(lowest_curvature, curvature / direction2);

    backend.apply({.result = &x, .terms = {{1.0, &x}, {alpha, p}}});
    const Sums next = backend.apply(
        {.result = &residual, .terms = {{1.0, &residual}, {-alpha, image_.get()}}, .norm2 = true});
    const double beta = backend.values(next).norm2 / residual2;
    residual2 *= beta;
    direction2 = residual2 + beta * beta * direction2;
    backend.apply({.result = p, .terms = {{beta, p}, {1.0, &residual}}});
    outcome.residuals.push_back(std::sqrt(residual2));
  }
  outcome.converged = residual2 <= target * target;
  return outcome;
}

}  // namespace wcg
