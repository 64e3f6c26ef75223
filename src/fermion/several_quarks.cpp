#include "fermion/several_quarks.h"

#include "core/log.h"

namespace wcg {
namespace {

std::vector<Action> those_like(const Action& quark, std::vector<Action> quarks) {
  std::erase_if(quarks, [&](const Action& other) { return !other.is_like(quark); });
  return quarks;
}

}  // namespace

const SolvePlan& SeveralQuarks::plan_like(const Action& quark) {
  for (const SolvePlan& plan : plans_) {
    if (plan.action().is_like(quark)) return plan;
  }
  return plans_.emplace_back(
      SolvePlan::make_for_masses(context_, options_, gauge_, those_like(quark, quarks_)));
}

QuarkSolver& SeveralQuarks::solver_for(const Action& quark, int sources) {
  if (!solver_ || !solver_->plan().action().is_like(quark)) {
    solver_.reset();
    solver_.emplace(plan_like(quark).with(quark), sources);
  } else if (solver_->plan().action() != quark) {
    solver_ = std::move(*solver_).for_mass(quark);
  }
  return *solver_;
}

void SeveralQuarks::expect(std::vector<Action> quarks, const QuarkField& sources,
                           const Goal& goal) {
  while (!quarks.empty()) {
    const std::vector<Action> masses = those_like(quarks.front(), quarks);
    std::erase_if(quarks, [&](const Action& other) { return other.is_like(masses.front()); });
    if (!masses.front().is_staggered()) continue;
    SolveResult shared;
    std::vector<Guess> guesses =
        guess_by_shifts(plan_like(masses.front()), masses, sources, goal, shared);
    if (!guesses.empty())
      log::debug("{} masses share {} multi-shift iterations", masses.size(), shared.iterations);
    for (std::size_t i = 0; i < guesses.size(); ++i)
      starts_.push_back({masses[i], &sources, std::move(guesses[i])});
  }
}

Propagator SeveralQuarks::solve_as_before(QuarkSolver& solver, const QuarkField& sources,
                                          Goal goal) {
  const Action& quark = solver.plan().action();
  auto known = std::ranges::find(methods_, quark, &QuarkMethod::quark);
  if (known == methods_.end()) known = methods_.insert(known, {quark, {}});
  goal.last_method = known->method;
  Propagator propagator = solve_propagator(solver, sources, goal, Accuracy::each_slice);
  known->method = propagator.result.method_or(known->method);
  return propagator;
}

Propagator SeveralQuarks::solve(const Action& quark, const QuarkField& sources, const Goal& goal) {
  QuarkSolver& solver = solver_for(quark, sources.sources());
  const auto start = std::ranges::find_if(
      starts_, [&](const Start& each) { return each.quark == quark && each.sources == &sources; });
  if (start == starts_.end()) return solve_as_before(solver, sources, goal);

  const Guess guess = std::move(start->guess);
  starts_.erase(start);
  const Index spent = guess.iterations / sources.sources();
  Goal rest = goal;
  rest.max_iterations -= spent;
  Propagator propagator = solve_propagator(solver, sources, rest, Accuracy::each_slice, &guess.x);
  propagator.result.iterations += guess.iterations;
  propagator.longest_solve += spent;
  return propagator;
}

}  // namespace wcg
