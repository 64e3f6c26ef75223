#include "fermion/multi_mass.h"

#include "fermion/shared_solve.h"

namespace wcg {

MassSolutions MultiMassSolver::solve(const QuarkField& b, const Goal& goal, Accuracy accuracy) {
  MassSolutions solutions;
  SolveResult shared;
  const std::vector<Guess> guesses = guess_by_shifts(solver_.plan(), actions_, b, goal, shared);
  solutions.total.add_work(shared);
  const Goal rest{goal.tolerance, goal.max_iterations - shared.iterations / b.sources()};

  const auto keep = [&](auto solved) {
    solutions.total.merge(solved.result);
    solutions.x.push_back(std::move(solved.x));
    solutions.each.push_back(std::move(solved.result));
  };
  for (std::size_t i = 0; i < actions_.size(); ++i) {
    if (solver_.plan().action() != actions_[i]) solver_ = std::move(solver_).for_mass(actions_[i]);
    const QuarkField* guess = guesses.empty() ? nullptr : &guesses[i].x;
    if (accuracy == Accuracy::each_slice) {
      keep(solve_each_slice(solver_, b, rest, guess));
    } else if (b.type() == solver_.plan().host.vectors(Subset::whole)) {
      keep(solver_.solve(b, rest, guess));
    } else {
      keep(solve_propagator(solver_, b, rest, accuracy, guess));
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

}  // namespace wcg
