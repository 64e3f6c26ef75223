#pragma once

#include <vector>

#include "solvers/solve_result.h"

namespace wcg {

/// An approximate solution on the even sites, and the iterations that went into it.
struct Guess {
  QuarkField x;
  Index iterations;
};

/// A guess for each of several staggered operators that differ only in mass, from one multi-shift
/// CG whose work goes into `tally`. None where that does not apply.
std::vector<Guess> guess_by_shifts(const SolvePlan& plan, const std::vector<DiracData>& operators,
                                   const QuarkField& b, const Goal& goal, SolveResult& tally);

}  // namespace wcg
