#include "fermion/propagator.h"

#include <algorithm>

#include "core/log.h"
#include "core/progress.h"
#include "fermion/slice_sizes.h"

namespace wcg {
namespace {

// Below this, a residual has lost digits to underflow.
constexpr double least_residual = 1e-300;
// One refinement asks for no more than this, which it can reach whatever the operator.
constexpr double finest_refinement = 1e-11;
constexpr double coarsest_refinement = 0.1;
constexpr int tolerated_idle_rounds = 3;
// Staggered correlators are alternating sums, which can cancel to this much of their terms.
constexpr double staggered_margin = 1e-2;

/// The sources that a solver takes at once. They go through solve() and check() in turn: first for
/// themselves, then for the residual of the slices that fall short, for as long as that helps.
class Batch {
 public:
  Batch(QuarkSolver& solver, const QuarkField& sources, const QuarkField* guesses, int first,
        const Goal& goal, Accuracy accuracy)
      : solver_(solver),
        first_(first),
        b_(solver.plan().host.import_source(sources.slice(first, solver.sources()))),
        goal_(goal),
        accuracy_(accuracy) {
    if (guesses != nullptr) guess_ = guesses->slice(first, solver.sources());
    goal_.like_solves *= static_cast<double>(sources.sources() - first) / solver.sources();
  }

  /// Returns the method for the next batch to start with.
  std::optional<Method> solve(std::optional<Method> last_method,
                              const std::function<void()>& meanwhile) {
    if (!solution_) {
      goal_.last_method = last_method;
      solution_ = solver_.attempt(b_, goal_, guess_ ? &*guess_ : nullptr, meanwhile);
      return solution_->result.method_or(last_method);
    }
    SolveResult& result = solution_->result;
    step_ = solver_.attempt(solution_->residual,
                            {.tolerance = step_tolerance_,
                             .max_iterations = goal_.max_iterations - result.iterations,
                             .last_method = result.method},
                            nullptr, meanwhile);
    result.add_work(step_->result);
    return last_method;
  }

  /// Uses only the host.
  void check() {
    if (step_ && !step_->result.converged()) return;
    if (step_) solution_->x += step_->x;
    solver_.check(b_, *solution_);
    if (accuracy_ == Accuracy::each_slice) sizes_.emplace(solution_->x, solution_->residual);
  }

  bool wants_another_round() {
    SolveResult& result = solution_->result;
    if (!step_) {
      const double checked = result.true_residual;
      solver_.conclude(b_, goal_, *solution_);
      if (!sizes_ || !result.converged()) return false;
      if (result.true_residual != checked) sizes_.emplace(solution_->x, solution_->residual);
    }
    if ((!step_ || step_->result.converged()) && prepare_step()) return true;
    short_slices_ = sizes_->shortfall(goal_.tolerance).slices;
    if (result.true_residual > goal_.tolerance) result.ending = Ending::stalled;
    if (!short_slices_.empty() && result.iterations >= goal_.max_iterations)
      result.ending = Ending::iteration_limit;
    return false;
  }

  void add_to(Propagator& propagator, const QuarkField& sources) {
    SolveResult& result = solution_->result;
    const ExportedSolution exported = solver_.plan().host.export_solution(std::move(solution_->x));
    propagator.x.assign(first_, exported.x);
    if (exported.midpoint) {
      if (!propagator.midpoint) propagator.midpoint.emplace(sources.geometry(), sources.type());
      propagator.midpoint->assign(first_, *exported.midpoint);
    }
    if (exported.x.type() != b_.type()) {
      result.source_norm2 = norm2_of_batch(sources);
      result.solution_norm2 = norm2_of_batch(propagator.x);
    }
    if (first_ == 0) propagator.result.history = result.history;
    if (propagator.result.converged()) propagator.failure = result.failure();
    propagator.longest_solve = std::max(propagator.longest_solve, result.iterations);
    propagator.result.merge(result);
    std::ranges::copy(short_slices_, std::back_inserter(propagator.inexact_slices));
  }

 private:
  double norm2_of_batch(const QuarkField& all) const {
    double sum = 0;
    for (int n = first_; n < first_ + solver_.sources(); ++n) sum += std::pow(all.norm(n), 2);
    return sum;
  }

  bool prepare_step() {
    step_.reset();
    const Shortfall shortfall =
        sizes_->shortfall(goal_.tolerance * (b_.spins() == 1 ? staggered_margin : 1),
                          std::max(least_residual, solver_.residual_floor() * sizes_->whole_x()));
    // What a round leaves spreads to other slices, and may lift them, or the whole, over the limit.
    const bool overall = solution_->result.true_residual > goal_.tolerance;
    if (shortfall.slices.empty() && !overall) return false;
    idle_rounds_ = shortfall.residual < lowest_ / 2 ? 0 : idle_rounds_ + 1;
    lowest_ = std::min(lowest_, shortfall.residual);
    step_tolerance_ = coarsest_refinement;
    if (!overall) {
      // The rounding errors of the large slices would drown the residual of the small ones.
      keep_only(solution_->residual, shortfall.slices);
      step_tolerance_ = std::clamp(shortfall.allowed / shortfall.residual / 2, finest_refinement,
                                   coarsest_refinement);
    }
    return idle_rounds_ <= tolerated_idle_rounds;
  }

  QuarkSolver& solver_;
  int first_;
  QuarkField b_;
  std::optional<QuarkField> guess_;
  Goal goal_;
  Accuracy accuracy_;
  std::optional<Solution> solution_;
  std::optional<SliceSizes> sizes_;
  /// The last solve for a residual, and the bound of the next one.
  std::optional<Solution> step_;
  double step_tolerance_ = 0;
  double lowest_ = std::numeric_limits<double>::infinity();
  int idle_rounds_ = 0;
  std::vector<int> short_slices_;
};

}  // namespace

// Two batches take turns, so that the host checks one while the device solves the other.
Propagator solve_propagator(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            Accuracy accuracy, const QuarkField* guess) {
  Propagator propagator{QuarkField(sources.geometry(), sources.spins(), sources.sources())};
  Progress progress("solving for a propagator");
  std::optional<Method> method = goal.last_method;
  std::unique_ptr<Batch> solving;
  std::unique_ptr<Batch> checking;
  for (int begun = 0, done = 0; done < sources.sources(); std::swap(solving, checking)) {
    if (!solving && begun < sources.sources()) {
      solving = std::make_unique<Batch>(solver, sources, guess, begun, goal, accuracy);
      begun += solver.sources();
    }
    std::function<void()> check;
    if (checking) check = [&checking] { checking->check(); };
    if (solving) method = solving->solve(method, check);
    if (!checking) continue;
    if (!solving) check();
    if (checking->wants_another_round()) continue;
    std::exchange(checking, nullptr)->add_to(propagator, sources);
    done += solver.sources();
    progress.update(static_cast<double>(done) / sources.sources());
  }
  std::vector<int>& inexact = propagator.inexact_slices;
  std::ranges::sort(inexact);
  inexact.erase(std::unique(inexact.begin(), inexact.end()), inexact.end());
  return propagator;
}

Propagator solve_each_slice(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            const QuarkField* guess) {
  Propagator solved = solve_propagator(solver, sources, goal, Accuracy::each_slice, guess);
  if (!solved.inexact_slices.empty() && solved.result.converged()) {
    log::warning("{} time slices, from t = {} on, are below what the tolerance supports",
                 solved.inexact_slices.size(), solved.inexact_slices.front());
  }
  return solved;
}

double misfit(QuarkSolver& solver, const QuarkField& sources, const QuarkField& x,
              const Goal& goal) {
  const QuarkField b = sources.slice(0, solver.sources());
  Solution first{x.slice(0, solver.sources()), b, {}};
  if (solver.plan().action().slices() == 1) {
    solver.check(b, first);
    return first.result.true_residual;
  }
  // What is left of five dimensions has no residual, so the solution must be found again.
  Propagator again = solve_propagator(solver, b, goal, Accuracy::overall);
  if (!again.result.converged()) throw NumericalError("{}", again.failure);
  QuarkField& difference = again.x;
  for (const Parity parity : both_parities) {
    Field* const half = &difference.half(parity);
    solver.plan().host.backend().apply(
        {.result = half, .terms = {{1.0, half}, {-1.0, &first.x.half(parity)}}});
  }
  return difference.norm() / first.x.norm();
}

}  // namespace wcg
