#pragma once

#include <vector>

#include "fermion/solve_plan.h"

namespace wcg {

/// An approximate solution on the even sites, and the iterations that went into it.
struct Guess {
  QuarkField x;
  Index iterations;
};

/// A guess for each of several staggered actions that differ only in mass, from one multi-shift
/// CG whose work goes into `tally`. None where that does not apply.
std::vector<Guess> guess_by_shifts(const SolvePlan& plan, const std::vector<Action>& actions,
                                   const QuarkField& b, const Goal& goal, SolveResult& tally);

}  // namespace wcg
