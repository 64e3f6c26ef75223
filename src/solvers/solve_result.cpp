#include "solvers/solve_result.h"

#include <algorithm>

namespace wcg {

std::string SolveResult::failure() const {
  const bool at_rounding = true_residual < 1e-12;
  if (!converged() && !cause.empty() && !at_rounding) {
    return ending == Ending::iteration_limit ? "the limit of iterations was reached; " + cause
                                             : cause;
  }
  switch (ending) {
    case Ending::iteration_limit:
      return "the limit of iterations was reached; raise `max_iterations`";
    case Ending::diverged:
      if (!at_rounding) {
        return "the residual diverged, even in double precision; the operator is singular or "
               "nearly so, so use a heavier quark or antiperiodic boundaries";
      }
      // At the level of rounding, a residual that jumps up has only stalled.
      [[fallthrough]];
    case Ending::stalled:
      return fmt::format(
          "the residual stalled at {:.1e}, even in double precision; {}", true_residual,
          at_rounding ? "rounding allows no less, so raise `tol`"
                      : "the operator is singular or nearly so, so use a heavier quark");
    case Ending::not_finite:
      return "a NaN or an infinity appeared; check the source, the links and the parameters";
    default:
      return "";
  }
}

void SolveResult::add_work(const SolveResult& other) {
  iterations += other.iterations;
  corrections += other.corrections;
  kernel_iterations += other.kernel_iterations;
  flops += other.flops;
  solve_seconds += other.solve_seconds;
  setup_seconds += other.setup_seconds;
  verify_seconds += other.verify_seconds;
  for (std::size_t n = 0; n < iterations_by_method.size(); ++n)
    iterations_by_method[n] += other.iterations_by_method[n];
  if (other.multigrid) multigrid = other.multigrid;
}

void SolveResult::merge(const SolveResult& other) {
  if (other.iterations > 0 || iterations == 0) {
    method = other.method;
    storage = other.storage;
  }
  add_work(other);
  source_norm2 += other.source_norm2;
  solution_norm2 += other.solution_norm2;
  if (converged()) {
    ending = other.ending;
    cause = other.cause;
  }
  if (!(other.true_residual <= true_residual)) true_residual = other.true_residual;
  if (other.modes) modes = other.modes;
}

std::string describe_step_up(const Storage& from, const Storage& to) {
  if (from.precision == to.precision) return "trying again with the links exactly as given";
  return "raising it to " + name(to.precision);
}

}  // namespace wcg
