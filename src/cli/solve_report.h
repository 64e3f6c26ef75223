#pragma once

#include "cli/report.h"
#include "solvers/solve_result.h"

namespace wcg::cli {

/// Times of the whole command, in seconds.
struct CommandTimes {
  double setup;
  double total;
};

Json solve_json(const SolveResult& result, const CommandTimes& times);

/// Iterations, corrections, residual and outcome.
void add_convergence_rows(Report& report, const SolveResult& result);
void add_speed_rows(Report& report, const SolveResult& result, const CommandTimes& times);

}  // namespace wcg::cli
