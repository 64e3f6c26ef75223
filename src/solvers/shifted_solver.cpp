#include "solvers/shifted_solver.h"

#include <algorithm>
#include <cmath>

namespace wcg {

ShiftedOutcome ShiftedSolver::solve(const Field& b, const std::vector<double>& shifts,
                                    double tolerance, Index max_iterations) {
  lowest_ = std::ranges::min_element(shifts) - shifts.begin();
  krylov_.set_shift(shifts.at(lowest_));
  std::vector<double> further;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    if (i != lowest_) further.push_back(shifts[i] - shifts[lowest_]);
  }

  Backend& backend = krylov_.backend();
  Sums sums = backend.apply({.result = &krylov_.residual(), .terms = {{1.0, &b}}, .norm2 = true});
  const double source = std::sqrt(sums.values().norm2);
  const double target = tolerance * source;
  krylov_.set_shifts(further);
  krylov_.begin(source, target);
  krylov_.restart(sums);

  ShiftedOutcome outcome;
  double residual = source;
  while (residual > target && std::isfinite(residual) && outcome.iterations < max_iterations) {
    // To the end of the stride, where the shifts wait anyway, unless the target looks nearer.
    constexpr auto stride = static_cast<Index>(MultiShiftCg::stride);
    const double rate = std::log(source / residual) / static_cast<double>(outcome.iterations);
    const double predicted = rate > 0 ? std::ceil(std::log(residual / target) / rate) : stride;
    const Index room =
        std::min(stride - outcome.iterations % stride, max_iterations - outcome.iterations);
    const auto steps = static_cast<Index>(std::clamp(predicted, 1.0, static_cast<double>(room)));
    for (Index step = 0; step < steps; ++step) {
      sums = krylov_.step();
      outcome.flops += krylov_.flops_per_step();
      // The device has run dry, and should not wait for the whole stride to be queued.
      if (step == 0) backend.submit();
    }
    outcome.iterations += steps;
    residual = std::sqrt(sums.values().norm2);
  }
  krylov_.flush();
  krylov_.end();
  outcome.converged = std::isfinite(residual) && residual <= target;
  return outcome;
}

const Field& ShiftedSolver::solution(std::size_t shift) const {
  if (shift == lowest_) return krylov_.increment();
  return krylov_.solution(shift < lowest_ ? shift : shift - 1);
}

}  // namespace wcg
