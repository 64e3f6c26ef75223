#include "solvers/shifted_solver.h"

#include <algorithm>
#include <cmath>

namespace wcg {

Update ShiftedSolver::ShiftedMatrix::with_shift(const Field& in, Update update) const {
  if (shift_ != 0) update.terms.push_back({update.factor * shift_, &in});
  return update;
}

ShiftedSolver::ShiftedSolver(Backend& backend, TwoSweepOperator& positive, const FieldShape& shape)
    : backend_(backend),
      matrix_(positive),
      residual_(backend.make_field(shape)),
      lowest_solution_(backend.make_field(shape)),
      krylov_({backend, matrix_, *residual_, *lowest_solution_}) {}

ShiftedOutcome ShiftedSolver::solve(const Field& b, const std::vector<double>& shifts,
                                    double tolerance, Index max_iterations) {
  lowest_ = std::ranges::min_element(shifts) - shifts.begin();
  matrix_.set_shift(shifts.at(lowest_));
  std::vector<double> further;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    if (i != lowest_) further.push_back(shifts[i] - shifts[lowest_]);
  }

  Sums sums = backend_.apply({.result = residual_.get(), .terms = {{1.0, &b}}, .norm2 = true});
  backend_.apply({.result = lowest_solution_.get()});
  const double source = std::sqrt(backend_.values(sums).norm2);
  const double target = tolerance * source;
  krylov_.set_shifts(further, target);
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
      if (step == 0) backend_.submit();
    }
    outcome.iterations += steps;
    residual = std::sqrt(backend_.values(sums).norm2);
  }
  krylov_.flush();
  krylov_.finish();
  outcome.converged = std::isfinite(residual) && residual <= target;
  return outcome;
}

const Field& ShiftedSolver::solution(std::size_t shift) const {
  if (shift == lowest_) return *lowest_solution_;
  return krylov_.solution(shift < lowest_ ? shift : shift - 1);
}

}  // namespace wcg
