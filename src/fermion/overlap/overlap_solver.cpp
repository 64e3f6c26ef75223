#include "fermion/overlap/overlap_solver.h"

#include <cmath>

#include "core/error.h"
#include "core/log.h"
#include "core/progress.h"
#include "core/stopwatch.h"
#include "lattice/source.h"

namespace wcg {
namespace {

// Of the residual in one round. Longer rounds need a finer sign function, and shorter ones more
// corrections.
constexpr double deepest_fall = 2e-4;
// Of the tolerance: where the last round aims, and what a precise sign function may add.
constexpr double last_aim = 0.7;
constexpr double correction_error = 0.03;

/// The rounds of one solve, for the source divided by its norm.
class Rounds {
 public:
  Rounds(OverlapKernel& kernel, const Action& action, const Field& b, Field& x, const Goal& goal,
         SolveResult& tally)
      : kernel_(kernel),
        action_(action),
        precise_(kernel.sign(kernel.plan().precise_for(x)), action),
        space_(precise_.space()),
        b_(b),
        x_(x),
        goal_(goal),
        tally_(tally),
        residual_(space_.make()),
        step_(space_.make()) {}

  Ending run() {
    const std::vector<FermionOperator>& inner = kernel_.plan().levels;
    double residual = replace_residual();
    for (std::size_t level = kernel_.plan().first_full_level(); residual > goal_.tolerance;) {
      if (tally_.iterations >= goal_.max_iterations) return Ending::iteration_limit;
      tally_.storage = inner[level].storage();
      const double before = residual;
      try {
        residual = take_round(kernel_.sign(inner[level]), before);
      } catch (const NumericalError& error) {
        // A kernel too near singular for this precision may be fine in the next.
        if (level + 1 == inner.size()) throw;
        log::debug("{}", error.what());
        residual = replace_residual();
      }
      progress_.update(std::log(residual) / std::log(goal_.tolerance));
      if (residual < before / 2 || residual <= goal_.tolerance) continue;
      if (tally_.iterations >= goal_.max_iterations) return Ending::iteration_limit;
      if (++level == inner.size()) return Ending::stalled;
      log::warning("{} precision stalled after {} iterations; {}", name(tally_.storage.precision),
                   tally_.iterations, describe_step_up(tally_.storage, inner[level].storage()));
    }
    return std::isfinite(residual) ? Ending::converged : Ending::not_finite;
  }

 private:
  template <typename Work>
  void count(const SignFunction& sign, const Work& work) {
    const SignWork before = sign.work();
    work();
    tally_.flops += sign.work().flops - before.flops;
    tally_.kernel_iterations += sign.work().iterations - before.iterations;
  }

  /// That of a sign function whose result enters the residual with this norm.
  double precise_tolerance(double norm) const {
    return correction_error * goal_.tolerance / (precise_.b * norm);
  }

  double replace_residual() {
    count(precise_.sign(),
          [&] { precise_.apply(x_, *residual_, precise_tolerance(space_.norm(x_))); });
    space_.backend().apply({.result = residual_.get(),
                            .terms = {{-1.0, residual_.get()}, {1 / *goal_.source_norm, &b_}}});
    const double norm = space_.norm(*residual_);
    tally_.history.push_back({tally_.iterations, norm, true});
    log::debug("iteration {}: true residual {:.3e}", tally_.iterations, norm);
    return norm;
  }

  /// Returns the new residual, which is no larger.
  double take_round(SignFunction& sign, double before) {
    find_step(sign, before);
    ++tally_.corrections;
    const double after = take_step(before);
    return after < before ? after : take_step(-before);
  }

  /// Sets step_ to roughly M^-1 residual_ / norm.
  void find_step(SignFunction& sign, double norm) {
    const double remaining = last_aim * goal_.tolerance / norm;
    const double fall =
        std::pow(remaining, 1 / std::ceil(std::log(remaining) / std::log(deepest_fall)));
    OverlapOperator rough(sign, action_);
    VectorSpace& space = sign.space();
    const auto whole = space.make();
    const auto part = space.make();
    const auto y = space.make();
    space_.scale(*residual_, 1 / norm, *residual_);
    copy(*residual_, *whole);
    space_.backend().apply({.result = step_.get()});

    double total2 = 1;
    for (const Chirality sector : both_sectors) {
      sign.project(*whole, *part, sector);
      const double others2 = std::max(total2 - std::pow(space.norm(*part), 2), 0.0);
      count(sign, [&] {
        const auto outcome =
            ChiralSquare(rough, sector)
                .solve(*part, *y, fall / std::sqrt(2), goal_.max_iterations - tally_.iterations);
        for (const double left : outcome.residuals) {
          total2 = others2 + left * left;
          tally_.history.push_back({++tally_.iterations, norm * std::sqrt(total2), false});
        }
      });
      copy(*y, *residual_);
      space_.backend().apply(
          {.result = step_.get(), .terms = {{1.0, step_.get()}, {1.0, residual_.get()}}});
    }
    // To the full tolerance, or its error would spoil the chirality of every later residual.
    const double reach = 2 * action_.rho * norm * space_.norm(*step_);
    count(precise_.sign(),
          [&] { precise_.apply_adjoint(*step_, *step_, precise_tolerance(reach)); });
  }

  double take_step(double length) {
    space_.backend().apply({.result = &x_, .terms = {{1.0, &x_}, {length, step_.get()}}});
    return replace_residual();
  }

  OverlapKernel& kernel_;
  Action action_;
  OverlapOperator precise_;
  VectorSpace& space_;
  const Field& b_;
  Field& x_;
  Goal goal_;
  SolveResult& tally_;
  std::unique_ptr<Field> residual_;
  std::unique_ptr<Field> step_;
  Progress progress_{"solving"};
};

}  // namespace

SolveResult OverlapSolver::solve(const Field& b, Field& x, const Goal& asked) {
  const SolvePlan& plan = kernel_.plan();
  const double norm = asked.norm_of(b);
  Goal goal = asked;
  goal.source_norm = norm;
  SolveResult result{.storage = plan.levels[plan.first_full_level()].storage(),
                     .modes = kernel_.summary()};
  VectorSpace& space = kernel_.sign(plan.precise_for(x)).space();
  space.scale(x, goal.has_guess ? 1 / norm : 0, goal.has_guess ? x : b);
  space.backend().finish();
  const WorkClock clock;
  result.ending = Rounds(kernel_, action_, b, x, goal, result).run();
  result.solve_seconds = clock.seconds();
  space.scale(x, norm, x);
  return result;
}

void OverlapSolver::warm_up(Field& b, Field& x) {
  copy(make_source({}, b.geometry(), 4), b);
  // A norm of 1 would get kernels of its own.
  solve(b, x, {.tolerance = 1e-2, .max_iterations = 2, .source_norm = 2});
}

}  // namespace wcg
