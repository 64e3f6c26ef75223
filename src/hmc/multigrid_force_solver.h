#pragma once

#include "fermion/schur_complement.h"
#include "fermion/shared_multigrid.h"
#include "hmc/checked_solver.h"
#include "solvers/multigrid/cycle.h"

namespace wcg {

/// Solves S^dagger S x = b for Wilson or clover quarks, as two systems in S, since S^dagger is
/// g5 S g5. Multigrid is set up anew on each gauge field, so that x depends on nothing earlier and
/// a trajectory stays reversible.
class MultigridForceSolver {
 public:
  /// Both must outlive it. Throws a ResourceError if there is no room.
  MultigridForceSolver(QuarkContext& context, SchurComplement& schur);

  /// The set-up magnifies rounding, so this also bounds how well a trajectory is reversed.
  static double tolerance(const SolveGoals& goals) { return std::min(goals.force_tolerance, 1e-6); }

  /// The solution, until the next solve; or null if multigrid is stuck.
  const Field* solve(const Field& b);

 private:
  QuarkContext& context_;
  const FermionOperator& dirac_;
  SharedMultigrid multigrid_;
  multigrid::Cycle cycle_;
  Gcr method_;
  std::unique_ptr<Field> source_;
  std::unique_ptr<Field> x_;
  bool has_warned_ = false;
};

const Kernel& gamma5_kernel();

}  // namespace wcg
