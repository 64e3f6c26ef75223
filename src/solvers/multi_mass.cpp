#include "solvers/multi_mass.h"

#include "solvers/shared_solve.h"

namespace wcg {

MultiMassSolver::MultiMassSolver(SolvePlan plan, std::vector<DiracData> operators,
                                 int sources_at_once)
    : plan_(std::move(plan)),
      operators_(std::move(operators)),
      solver_(QuarkSolver::make(plan_, operators_.front(), sources_at_once)) {}

MassSolutions MultiMassSolver::solve(const QuarkField& b, const Goal& goal, Accuracy accuracy) {
  MassSolutions solutions;
  SolveResult shared;
  const std::vector<Guess> guesses = guess_by_shifts(plan_, operators_, b, goal, shared);
  solutions.total.add_work(shared);
  const Goal rest{goal.tolerance, goal.max_iterations - shared.iterations / b.sources(),
                  goal.repeats};

  const auto keep = [&](auto solved) {
    solutions.total.merge(solved.result);
    solutions.x.push_back(std::move(solved.x));
    solutions.each.push_back(std::move(solved.result));
  };
  for (std::size_t i = 0; i < operators_.size(); ++i) {
    QuarkSolver& solver = solver_for(operators_[i]);
    const QuarkField* guess = guesses.empty() ? nullptr : &guesses[i].x;
    if (accuracy == Accuracy::each_slice) {
      keep(solve_each_slice(solver, b, rest, guess));
    } else if (b.sources() == 1) {
      keep(solver.solve(b, rest, guess));
    } else {
      keep(solve_propagator(solver, b, rest, accuracy, guess));
    }
    if (guess == nullptr) continue;
    SolveResult& result = solutions.each.back();
    for (ResidualPoint& point : result.history)
      point.iteration += guesses[i].iterations / b.sources();
    const Index own_iterations = result.iterations + guesses[i].iterations;
    result.add_work(shared);
    result.iterations = own_iterations;
  }
  solutions.total.source_norm2 = solutions.each.front().source_norm2;
  solutions.total.history = std::move(shared.history);
  return solutions;
}

// The old solver lives until the new one is built, which then shares its links on the device.
QuarkSolver& MultiMassSolver::solver_for(const DiracData& data) {
  if (solver_->data().action != data.action) {
    solver_ = solver_->for_mass(data);
  }
  return *solver_;
}

}  // namespace wcg
