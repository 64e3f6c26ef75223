#pragma once

#include <memory>
#include <vector>

#include "fermion/propagator.h"

namespace wcg {

struct MassSolutions {
  /// In the order of the actions. Each result counts the iterations that moved its own solution.
  std::vector<QuarkField> x;
  std::vector<SolveResult> each;
  /// All the work, with what the masses shared counted once.
  SolveResult total;
};

/// Solves for one or more actions that differ only in mass, with the same sources. Staggered types
/// share a multi-shift CG; each solution is then checked in double precision and refined if it
/// falls short.
class MultiMassSolver {
 public:
  /// The plan is that of the first action.
  MultiMassSolver(const SolvePlan& plan, std::vector<Action> actions, int like_sources = 1)
      : actions_(std::move(actions)), solver_(plan, like_sources) {}

  MassSolutions solve(const QuarkField& b, const Goal& goal, Accuracy accuracy = Accuracy::overall);

 private:
  std::vector<Action> actions_;
  QuarkSolver solver_;
};

}  // namespace wcg
