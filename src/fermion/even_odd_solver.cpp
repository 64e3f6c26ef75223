#include "fermion/even_odd_solver.h"

#include "core/log.h"
#include "core/stopwatch.h"
#include "fermion/method_choice.h"
#include "fermion/shared_multigrid.h"
#include "solvers/bicgstab.h"
#include "solvers/eigen/deflated_cg.h"

namespace wcg {
namespace {

// Of the GCR around multigrid. Each takes two vectors.
constexpr std::size_t least_directions = 2;
constexpr std::size_t usual_directions = 4;
constexpr std::size_t most_directions = 24;

std::optional<Method> cg_if_stuck(const Forecast& multigrid, const Goal& /*goal*/) {
  return is_multigrid_stuck(multigrid) ? std::optional(Method::cg) : std::nullopt;
}

}  // namespace

Sums EvenOddSystem::true_residual(const Field& b, Field& x, double scale, Field& residual) const {
  const FermionOperator& dirac = plan_.precise_for(x);
  Field* const even = &x.part(Parity::even);
  Field* const odd = &x.part(Parity::odd);
  dirac.apply({Stencil::Form::solve, even, &b.part(Parity::odd)}, {.result = odd});
  return dirac.apply({Stencil::Form::multiply, odd, even},
                     {.result = &residual,
                      .factor = -scale,
                      .terms = {{scale, &b.part(Parity::even)}},
                      .norm2 = true});
}

EvenOddSolver::EvenOddSolver(const SolvePlan& plan, int sources)
    : plan_(plan), sources_(sources), system_(plan, sources) {
  if (plan.deflate > 0) {
    const WorkClock clock;
    modes_ = modes_for_cg(matrix(plan.first_full_level()), *plan.deflate);
    modes_summary_ = {*plan.deflate, modes_.values.front(), modes_.values.back(), modes_.upper,
                      clock.seconds()};
  }
  std::vector<ReliableSolver::Level> levels;
  if (!plan.method) levels = levels_to_choose_from();
  if (plan.method && plan.method != Method::cg) levels.push_back(level_of(*plan.method));
  for (std::size_t level = 0; level < plan.levels.size(); ++level)
    levels.push_back(level_of(Method::cg, level));
  solver_.emplace(system_, std::move(levels));
}

SolveResult EvenOddSolver::solve(const Field& b, Field& x, const Goal& goal) {
  trial_steps_ = std::numeric_limits<double>::infinity();
  Goal own = goal;
  if (plan_.method || !can_start_with(goal.last_method)) own.last_method.reset();
  if (own.last_method != Method::multigrid) has_cg_lost_ = false;
  SolveResult result = solver_->solve(b, x, own);
  // Where memory is this short, the caller may need what the first steps of CG took.
  if (result.method == Method::bicgstab && lacks_room_[static_cast<int>(Method::multigrid)])
    cgs_.clear();
  result.modes = modes_summary_;
  if (result.method == Method::multigrid ||
      result.iterations_by_method[static_cast<int>(Method::multigrid)] > 0)
    result.multigrid = plan_.multigrid->summary();
  return result;
}

ReliableSolver::Level EvenOddSolver::level_of(Method method, std::size_t level) {
  ReliableSolver::Level made{method, plan_.levels[level].storage(),
                             [this, level]() -> Krylov& { return cg(level); }};
  if (method == Method::bicgstab) made.krylov = std::bind_front(&EvenOddSolver::bicgstab, this);
  if (method != Method::multigrid) return made;
  made.krylov = std::bind_front(&EvenOddSolver::reserve_multigrid, this);
  made.set_up = [this] { set_up_multigrid(); };
  // What other methods leave lies in the lowest modes, on which it would seem to be stuck.
  made.starts_afresh = true;
  made.better = cg_if_stuck;
  return made;
}

std::vector<ReliableSolver::Level> EvenOddSolver::levels_to_choose_from() {
  std::vector<ReliableSolver::Level> levels;
  const auto add = [&](Method method) -> auto& {
    levels.push_back(level_of(method));
    levels.back().is_promised = false;
    levels.back().only_if_named = method != Method::cg;
    return levels.back();
  };
  const auto to_multigrid = [this](const Forecast& forecast, const Goal& goal) {
    const bool pays = plan_.multigrid && is_multigrid_cheaper(plan_, sources_, forecast, goal);
    return pays && has_room_for_multigrid() ? std::optional(Method::multigrid) : std::nullopt;
  };
  if (suits_bicgstab(plan_.action())) {
    add(Method::cg).better = [this](const Forecast& forecast, const Goal& /*goal*/) {
      return is_cg_near_its_end(forecast) || !has_room_for_bicgstab()
                 ? std::nullopt
                 : std::optional(Method::bicgstab);
    };
    add(Method::bicgstab).better = [=](const Forecast& forecast, const Goal& goal) {
      return is_bicgstab_stuck(forecast) ? Method::cg : to_multigrid(forecast, goal);
    };
  }
  if (!plan_.multigrid) return levels;
  add(Method::cg).better = to_multigrid;
  add(Method::multigrid).better = [this](const Forecast& forecast, const Goal& goal) {
    if (has_cg_lost_) return cg_if_stuck(forecast, goal);
    const std::optional<double> steps = trial_for_cg(forecast, goal, 2 * matrix(0).flops());
    if (steps) trial_steps_ = *steps;
    return steps ? std::optional(Method::cg) : std::nullopt;
  };
  add(Method::cg).better = [this](const Forecast& forecast, const Goal& /*goal*/) {
    has_cg_lost_ = has_lost_trial(forecast, trial_steps_);
    return has_cg_lost_ ? std::optional(Method::multigrid) : std::nullopt;
  };
  add(Method::multigrid).starts_afresh = false;
  return levels;
}

Krylov& EvenOddSolver::reserve_multigrid() {
  if (outer_method_) return *outer_method_;
  try {
    const multigrid::Hierarchy& hierarchy = plan_.multigrid->reserve(plan_.levels[0]);
    plan_.levels[plan_.first_full_level()].build_even_odd_terms();
    plan_.levels[0].tune(1);
    plan_.levels[0].tune(sources_);
    cycle_.emplace(plan_.levels[0].rows(), hierarchy, sources_);
    outer_method_.emplace(matrix(plan_.first_full_level()), &*cycle_, least_directions);
    multigrid::Hierarchy::require_room_to_set_up(plan_.levels[0].rows());
    return *outer_method_;
  } catch (const ResourceError& error) {
    outer_method_.reset();
    cycle_.reset();
    if (!plan_.method) throw;
    throw ResourceError("multigrid does not fit, so use `solver auto`: {}", error.what());
  }
}

void EvenOddSolver::set_up_multigrid() {
  cgs_.clear();
  bicgstab_ = nullptr;
  const bool is_current = plan_.multigrid->is_set_up(plan_.levels[0]);
  if (!std::exchange(has_mass_set_, true) || !is_current)
    cycle_->set_mass(plan_.multigrid->set_up(plan_.levels[0]));
  cycle_->forget();
  outer_method_->keep_directions(usual_directions, most_directions);
}

void EvenOddSolver::make_room_for_krylov() {
  if (outer_method_) outer_method_->keep_directions(least_directions, least_directions);
}

bool EvenOddSolver::fits(Method method, const std::function<void()>& reserve) {
  bool& lacks_room = lacks_room_[static_cast<int>(method)];
  if (lacks_room) return false;
  try {
    plan_.geometry().ranks().together(reserve);
  } catch (const ResourceError& error) {
    log::info("{} would be faster, but there is too little memory for it", name(method));
    log::debug("{}", error.what());
    lacks_room = true;
  }
  return !lacks_room;
}

bool EvenOddSolver::has_room_for_bicgstab() {
  if (fits(Method::bicgstab, [this] { bicgstab(); })) return true;
  bicgstab_ = nullptr;
  return false;
}

bool EvenOddSolver::has_room_for_multigrid() {
  if (fits(Method::multigrid, [this] { reserve_multigrid(); })) return true;
  outer_method_.reset();
  cycle_.reset();
  plan_.multigrid->release();
  return false;
}

bool EvenOddSolver::can_start_with(std::optional<Method> method) {
  if (method == Method::multigrid) return plan_.multigrid && has_room_for_multigrid();
  return method != Method::bicgstab || has_room_for_bicgstab();
}

SchurComplement& EvenOddSolver::matrix(std::size_t level) {
  return matrices_.try_emplace(level, plan_.levels.at(level), sources_).first->second;
}

Krylov& EvenOddSolver::cg(std::size_t level) {
  make_room_for_krylov();
  std::unique_ptr<Krylov>& made = cgs_[level];
  if (!made && modes_summary_ && level <= plan_.first_full_level())
    made = std::make_unique<DeflatedCg>(matrix(level), modes_);
  if (!made) made = std::make_unique<ConjugateGradient>(matrix(level));
  return *made;
}

Krylov& EvenOddSolver::bicgstab() {
  make_room_for_krylov();
  if (!bicgstab_) bicgstab_ = std::make_unique<BiCgStab>(matrix(0));
  return *bicgstab_;
}

}  // namespace wcg
