#pragma once

#include <map>

#include "fermion/schur_complement.h"
#include "fermion/solve_plan.h"
#include "solvers/eigen/modes.h"
#include "solvers/reliable_updates.h"

namespace wcg {

/// M x = b for vectors that are Halves: a Krylov method sees the Schur complement on the even
/// sites, and the odd sites solve their own rows exactly.
class EvenOddSystem final : public PreciseSystem {
 public:
  explicit EvenOddSystem(SolvePlan plan, int sources) : plan_(std::move(plan)) {
    plan_.precise.tune(sources);
  }

  Field& unknowns(Field& x) const override { return x.part(Parity::even); }
  Sums true_residual(const Field& b, Field& x, double scale, Field& residual) const override;

 private:
  SolvePlan plan_;
};

/// Solves that system by the plan's method, and by CG at each of its levels if that fails.
class EvenOddSolver final : public Solver {
 public:
  /// Each solve takes `sources` right-hand sides at once, or 1 with deflation.
  EvenOddSolver(const SolvePlan& plan, int sources);

  SolveResult solve(const Field& b, Field& x, const Goal& goal) override;
  void warm_up(Field& b, Field& x) override { solver_->warm_up(b, x); }

 private:
  SchurComplement& matrix(std::size_t level);
  std::unique_ptr<Krylov> make_cg(std::size_t level);

  SolvePlan plan_;
  int sources_;
  EvenOddSystem system_;
  std::map<std::size_t, SchurComplement> matrices_;
  Modes modes_;
  std::optional<ExactModes> modes_summary_;
  std::optional<ReliableSolver> solver_;
};

}  // namespace wcg
