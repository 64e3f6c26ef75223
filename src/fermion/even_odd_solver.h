#pragma once

#include <map>

#include "fermion/schur_complement.h"
#include "fermion/solve_plan.h"
#include "solvers/eigen/modes.h"
#include "solvers/multigrid/cycle.h"
#include "solvers/reliable_solver.h"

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
///
/// Without a method it starts with CG, turns to BiCGStab unless CG is about to finish, and to
/// multigrid once that promises to pay for its set-up. Multigrid and the others take turns with
/// their memory.
class EvenOddSolver final : public Solver {
 public:
  /// Each solve takes `sources` right-hand sides at once, or 1 with deflation.
  EvenOddSolver(const SolvePlan& plan, int sources);

  SolveResult solve(const Field& b, Field& x, const Goal& goal) override;
  void warm_up(Field& b, Field& x) override { solver_->warm_up(b, x); }

 private:
  ReliableSolver::Level level_of(Method method, std::size_t level = 0);
  std::vector<ReliableSolver::Level> levels_to_choose_from();
  SchurComplement& matrix(std::size_t level);
  Krylov& cg(std::size_t level);
  Krylov& bicgstab();
  void make_room_for_krylov();
  /// Whether `reserve` finds its memory on every rank. After one failure it is not tried again.
  bool fits(Method method, const std::function<void()>& reserve);
  bool has_room_for_bicgstab();
  bool has_room_for_multigrid();
  bool can_start_with(std::optional<Method> method);
  Krylov& reserve_multigrid();
  void set_up_multigrid();

  SolvePlan plan_;
  int sources_;
  EvenOddSystem system_;
  std::map<std::size_t, SchurComplement> matrices_;
  Modes modes_;
  std::optional<ExactModes> modes_summary_;
  std::optional<multigrid::Cycle> cycle_;
  std::map<std::size_t, std::unique_ptr<Krylov>> cgs_;
  std::unique_ptr<Krylov> bicgstab_;
  /// Around the cycle.
  std::optional<Gcr> outer_method_;
  bool has_mass_set_ = false;
  /// When multigrid is slow, CG gets a trial of this many steps. Having lost one, it gets no other
  /// in the solves that carry on from this one.
  double trial_steps_ = 0;
  bool has_cg_lost_ = false;
  std::array<bool, 3> lacks_room_{};
  std::optional<ReliableSolver> solver_;
};

}  // namespace wcg
