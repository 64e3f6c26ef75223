#pragma once

#include <vector>

#include "solvers/krylov.h"
#include "solvers/solver.h"

namespace wcg::multigrid {

/// Solves one coarse system after another. Waiting for a residual would leave a device idle for
/// longer than a step takes, so each solve takes the steps that the one before turned out to need.
class RoughSolver {
 public:
  /// The method must outlive it.
  RoughSolver(Krylov& method, const Goal& goal) : method_(method), goal_(goal) {}

  /// Returns the flops.
  double solve(const Field& b, Field& x);
  /// The next solve is then like the first.
  void forget() { norms_.clear(); }

 private:
  Index steps_needed() const;

  Krylov& method_;
  Goal goal_;
  /// Of the last solve: of its source, and of its residual after each step.
  std::vector<Sums> norms_;
};

}  // namespace wcg::multigrid
