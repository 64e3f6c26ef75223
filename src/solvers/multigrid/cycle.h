#pragma once

#include "solvers/gcr.h"
#include "solvers/multigrid/hierarchy.h"
#include "solvers/multigrid/rough_solver.h"
#include "solvers/multigrid/smoother.h"

namespace wcg::multigrid {

/// One K-cycle for the Schur complement of a level, as a preconditioner: a correction from the next
/// coarser lattice, and then smoothing. That lattice is solved roughly by GCR, with a cycle of its
/// own unless it is the last.
class Cycle final : public Solver {
 public:
  /// Only takes the memory. The hierarchy must outlive it.
  Cycle(const EvenOddOperator& rows, const Hierarchy& hierarchy, int sources, int level = 0);

  /// Once the hierarchy is set up: from its operator to that of `rows`.
  void set_mass(const MassChange& change);
  /// Each cycle learns from the one before how many coarse steps to take. This drops what they have
  /// learnt, so that a solve does not depend on earlier ones.
  void forget();
  /// It takes no notice of the goal. Neither field may be in half precision.
  SolveResult solve(const Field& b, Field& x, const Goal& goal) override;

 private:
  void adapt(const MassChange& change, Field& noise);
  double solve_coarse();

  const Basis& basis_;
  Smoother smoother_;
  CoarseOperator coarse_;
  EvenSchur coarse_matrix_;
  Halves coarse_b_;
  Halves coarse_x_;
  std::unique_ptr<Cycle> next_;
  Gcr coarse_method_;
  RoughSolver coarse_solver_;
};

}  // namespace wcg::multigrid
