#pragma once

#include <memory>
#include <vector>

#include "solvers/propagator.h"

namespace wcg {

struct MassSolutions {
  /// In the order of the operators. Each result counts the iterations that moved its own solution.
  std::vector<QuarkField> x;
  std::vector<SolveResult> each;
  /// All the work, with what the masses shared counted once.
  SolveResult total;
};

/// Solves one or more operators that differ only in mass, for the same sources. Staggered types
/// share a multi-shift CG; each solution is then checked in double precision and refined if it
/// falls short.
class MultiMassSolver {
 public:
  MultiMassSolver(SolvePlan plan, std::vector<DiracData> operators, int sources_at_once = 1);

  MassSolutions solve(const QuarkField& b, const Goal& goal, Accuracy accuracy = Accuracy::overall);

 private:
  QuarkSolver& solver_for(const DiracData& data);

  SolvePlan plan_;
  std::vector<DiracData> operators_;
  std::unique_ptr<QuarkSolver> solver_;
};

}  // namespace wcg
