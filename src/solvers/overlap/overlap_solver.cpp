#include "solvers/overlap/overlap_solver.h"

#include <cmath>

#include "core/error.h"
#include "core/log.h"
#include "core/progress.h"
#include "core/stopwatch.h"
#include "core/timing.h"
#include "lattice/source.h"

namespace wcg {
namespace {

// Of the residual in one round. Longer rounds need a finer sign function, and shorter ones more
// corrections.
constexpr double deepest_fall = 2e-4;
// Of the tolerance: where the last round aims, and what a precise sign function may add.
constexpr double last_aim = 0.7;
constexpr double correction_error = 0.03;

/// The rounds of one solve, for a source of norm 1.
class Rounds {
 public:
  Rounds(OverlapKernel& kernel, const Placement& precise, const Action& action, const Field& b,
         Field& x, const Goal& goal, SolveResult& tally)
      : kernel_(kernel),
        action_(action),
        precise_(kernel.sign(precise), action),
        space_(precise_.space()),
        b_(b),
        x_(x),
        goal_(goal),
        tally_(tally),
        residual_(space_.make()),
        step_(space_.make()) {}

  Ending run() {
    const std::vector<Placement>& inner = kernel_.plan().inner;
    double residual = replace_residual();
    for (std::size_t rung = kernel_.plan().first_full_rung(); residual > goal_.tolerance;) {
      if (tally_.iterations >= goal_.max_iterations) return Ending::iteration_limit;
      tally_.storage = inner[rung].storage;
      const double before = residual;
      try {
        residual = take_round(kernel_.sign(inner[rung]), before);
      } catch (const NumericalError& error) {
        // A kernel too near singular for this precision may be fine in the next.
        if (rung + 1 == inner.size()) throw;
        log::debug("{}", error.what());
        residual = replace_residual();
      }
      progress_.update(std::log(residual) / std::log(goal_.tolerance));
      if (residual < before / 2 || residual <= goal_.tolerance) continue;
      if (tally_.iterations >= goal_.max_iterations) return Ending::iteration_limit;
      if (++rung == inner.size()) return Ending::stalled;
      log::warning("{} precision stalled after {} iterations; {}", name(tally_.storage.precision),
                   tally_.iterations, describe_step_up(tally_.storage, inner[rung].storage));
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
    space_.backend().apply(
        {.result = residual_.get(), .terms = {{-1.0, residual_.get()}, {1.0, &b_}}});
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
    space.fetch(*whole, space_.backend(), *residual_);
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
      space_.fetch(*residual_, space.backend(), *y);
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

OverlapSolver::OverlapSolver(std::shared_ptr<OverlapKernel> kernel, DiracData data)
    : kernel_(std::move(kernel)), data_(std::move(data)) {
  if (!kernel_->plan().warm_up) return;
  const QuarkField point = make_source({}, data_.geometry(), 4);
  Solution unused{point, point, {}};
  improve(kernel_->plan().precise, point, nullptr, {.tolerance = 1e-2, .max_iterations = 2},
          unused);
}

Solution OverlapSolver::solve(const QuarkField& b, const Goal& goal, const QuarkField* guess) {
  const SolvePlan& plan = kernel_->plan();
  Solution solution = zero_solution(b);
  SolveResult& result = solution.result;
  result.storage = plan.inner[plan.first_full_rung()].storage;
  result.modes = kernel_->summary();
  const double norm = b.norm();
  if (!admit_source(norm, result)) return solution;

  improve(plan.precise, b, guess, goal, solution);
  check(b, solution);
  if (result.converged() && !(result.true_residual <= goal.tolerance)) {
    improve({plan.host}, b, &solution.x, {goal.tolerance / 2, goal.max_iterations}, solution);
    check(b, solution);
    if (result.converged()) result.ending = Ending::stalled;
  }
  if (result.true_residual <= goal.tolerance) result.ending = Ending::converged;
  return solution;
}

void OverlapSolver::improve(const Placement& precise, const QuarkField& b, const QuarkField* guess,
                            const Goal& goal, Solution& solution) {
  VectorSpace& space = kernel_->sign(precise).space();
  Backend& backend = space.backend();
  const double norm = b.norm();
  const auto source = upload_whole(backend, b, Precision::double_);
  space.scale(*source, 1 / norm, *source);
  std::unique_ptr<Field> x;

  const SolveResult before = solution.result;
  const double seconds = median_seconds(
      goal.repeats,
      [&] {
        solution.result = before;
        x = guess != nullptr ? upload_whole(backend, *guess, Precision::double_) : space.make();
        space.scale(*x, guess != nullptr ? 1 / norm : 0, guess != nullptr ? *x : *source);
        backend.finish();
        const Stopwatch clock;
        solution.result.ending =
            Rounds(*kernel_, precise, data_.action, *source, *x, goal, solution.result).run();
        return clock.seconds();
      },
      b.geometry().ranks());
  solution.result.solve_seconds += seconds;
  space.scale(*x, norm, *x);
  solution.x = download_whole(backend, *x);
}

void OverlapSolver::check(const QuarkField& b, Solution& solution) {
  const Stopwatch clock;
  Backend& host = *kernel_->plan().host;
  OverlapOperator overlap(kernel_->sign({&host}), data_.action);
  const double norm = b.norm();
  const auto source = upload_whole(host, b, Precision::double_);
  const auto image = upload_whole(host, solution.x, Precision::double_);
  // The solver within squares the norm.
  if (norm > 0) overlap.space().scale(*image, 1 / norm, *image);
  overlap.apply(*image, *image, 0);
  host.apply({.result = image.get(), .terms = {{-norm, image.get()}, {1.0, source.get()}}});
  solution.residual = download_whole(host, *image);

  SolveResult& result = solution.result;
  result.true_residual = norm > 0 ? solution.residual.norm() / norm : 0;
  result.solution_norm2 = std::pow(solution.x.norm(), 2);
  result.verify_seconds += clock.seconds();
}

}  // namespace wcg
