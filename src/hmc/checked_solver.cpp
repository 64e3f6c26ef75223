#include "hmc/checked_solver.h"

#include "core/stopwatch.h"

namespace wcg {

CheckedSolver::CheckedSolver(QuarkContext& context, Purpose purpose, LinearOperator& positive)
    : context_(context),
      purpose_(purpose),
      positive_(positive),
      solver_(positive),
      residual_(purpose == Purpose::energy ? positive.make_vector() : nullptr) {}

void CheckedSolver::solve(const Field& b, const std::vector<double>& shifts) {
  const SolveGoals& goals = context_.goals;
  const bool for_energy = purpose_ == Purpose::energy;
  // The true residual strays a little from that of the recurrence.
  const double tolerance = for_energy ? goals.energy_tolerance / 2 : goals.force_tolerance;
  // Work that is still queued is not the solver's.
  positive_.backend().finish();
  const WorkClock clock;
  const ShiftedOutcome outcome = solver_.solve(b, shifts, tolerance, goals.max_iterations);
  context_.iterations += outcome.iterations;
  if (!outcome.converged) {
    const char* what = for_energy ? "an energy" : "a force or the condensate";
    if (outcome.iterations < goals.max_iterations) {
      throw NumericalError("a solve for {} met numbers that are not finite; raise `steps`", what);
    }
    throw NumericalError(
        "a solve for {} did not converge in {} iterations; raise `max_iterations` or the mass",
        what, outcome.iterations);
  }
  if (for_energy) check_residuals(b, shifts);
  context_.solver_seconds += clock.seconds();
}

void CheckedSolver::check_residuals(const Field& b, const std::vector<double>& shifts) {
  const double source2 = real_product(b, b, *residual_);
  std::vector<Sums> residuals;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const Field& x = solution(i);
    residuals.push_back(positive_.apply(
        x, {.result = residual_.get(), .terms = {{-1.0, &b}, {shifts[i], &x}}, .norm2 = true}));
  }
  for (const Sums& sums : residuals) {
    const double residual = std::sqrt(sums.values().norm2 / source2);
    if (residual <= context_.goals.energy_tolerance) continue;
    throw NumericalError(
        "a solve for an energy has the true residual {:.1e}, and rounding keeps it above {}; raise "
        "`tol`",
        residual, context_.goals.energy_tolerance);
  }
}

double real_product(const Field& a, const Field& b, Field& scratch) {
  const Sums sums =
      scratch.backend().apply({.result = &scratch, .terms = {{1.0, &a}}, .dot_with = &b});
  return sums.values().dot.real();
}

}  // namespace wcg
