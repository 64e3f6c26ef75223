#include "solvers/descent.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// By precision: a residual that grows by more than this has diverged.
constexpr std::array diverging_growth{1e3, 1e4, 1e7};

constexpr Index longest_burst = 16;
constexpr Index longest_blind_burst = 4;
constexpr Index steps_to_tell_pace = 12;
// A stop on the way need not be hit exactly, and a miss by this factor is not worth a wait.
constexpr double stop_slack = 2;

}  // namespace

double Descent::note(const Sums& norm, bool corrected) {
  record(norm, tally_.iterations, corrected);
  if (!first_) first_ = lowest_ = latest_;
  return latest_.residual;
}

void Descent::restart(const Sums& norm) {
  krylov_.restart(norm);
  lowest_ = latest_;
}

void Descent::resume_from_plateau(const Sums& norm) {
  krylov_.resume(norm);
  lowest_.iteration = latest_.iteration;
}

// The first steps are the quickest, and say little of the rest.
std::optional<Ending> Descent::review_if_due() {
  const Index steps = latest_.iteration - first_->iteration;
  if (!review_ || steps < next_review_ || !(lowest_.residual > goal_.tolerance))
    return std::nullopt;
  next_review_ = steps + std::max<Index>(steps / 4, 4);
  const Index early_steps = steps / 4;
  double early = first_->residual;
  for (const ResidualPoint& point : tally_.history) {
    const Index step = point.iteration - first_->iteration;
    if (step > 0 && step <= early_steps) early = std::min(early, point.residual);
  }
  const double rate =
      std::max(std::log(early / lowest_.residual), 0.0) / static_cast<double>(steps - early_steps);
  return review_({static_cast<double>(steps), std::log(lowest_.residual / goal_.tolerance) / rate,
                  krylov_.flops_per_step()});
}

void Descent::record(const Sums& norm, Index iteration, bool corrected) {
  latest_ = {iteration, std::sqrt(norm.values().norm2) / source_, corrected};
  tally_.history.push_back(latest_);
  if (latest_.residual < lowest_.residual) lowest_ = latest_;
}

std::optional<Ending> Descent::find_setback() const {
  if (!std::isfinite(latest_.residual)) {
    // After steps that went well, it is an overflow.
    return lowest_.iteration > first_->iteration ? Ending::diverged : Ending::not_finite;
  }
  const double growth = diverging_growth[static_cast<int>(krylov_.matrix().type().precision())];
  if (latest_.residual > growth * lowest_.residual) return Ending::diverged;
  if (latest_.iteration >= goal_.max_iterations) return Ending::iteration_limit;
  const Index patience = krylov_.patience() +
                         (krylov_.gains_on_plateaus() ? 0 : lowest_.iteration - first_->iteration);
  if (latest_.iteration - lowest_.iteration > patience) return Ending::stalled;
  return std::nullopt;
}

std::optional<Ending> Descent::descend(const Stop& stop) {
  const Index start = tally_.iterations;
  std::vector<Sums> unread;
  std::optional<Ending> verdict;
  while (true) {
    if (!verdict) verdict = review_if_due();
    const std::optional<Ending> setback = verdict ? verdict : find_setback();
    const Index taken = tally_.iterations - start;
    const double slack =
        stop(taken) > goal_.tolerance && unread.empty() && taken > 0 ? stop_slack : 1;
    const bool go_on = !setback && latest_.residual > slack * stop(taken);
    if (!go_on && unread.empty()) return setback;

    std::vector<Sums> burst;
    if (go_on) burst = queue_steps(burst_length(stop, taken, std::ssize(unread)));
    for (const Sums& norm : std::exchange(unread, burst))
      record(norm, latest_.iteration + 1, false);
    progress_.update(std::log(lowest_.residual) / std::log(goal_.tolerance));
  }
}

// Half of the steps that the mean rate so far predicts.
Index Descent::burst_length(const Stop& stop, Index taken, Index unread) const {
  const Index steps = latest_.iteration - first_->iteration;
  const double factor =
      std::pow(latest_.residual / first_->residual, 1 / static_cast<double>(steps));
  Index ahead = steps - unread;
  if (steps > 0 && factor < 1) {
    double predicted = latest_.residual * std::pow(factor, static_cast<double>(unread) + 0.5);
    for (ahead = 0; ahead < 2 * longest_burst && predicted > stop(taken + ahead); ++ahead)
      predicted *= factor;
  }
  // Steps beyond the target are wasted, while those beyond a stop on the way are not.
  const Index blind =
      stop(taken + ahead) > goal_.tolerance ? std::min(ahead, longest_blind_burst) : 0;
  const Index wanted =
      std::clamp<Index>(std::max(ahead / 2, blind), unread == 0 ? 1 : 0, longest_burst);
  return std::min(wanted, goal_.max_iterations - tally_.iterations);
}

std::vector<Sums> Descent::queue_steps(Index count) {
  const Index steps = latest_.iteration - first_->iteration;
  const double digits = std::log10(first_->residual / lowest_.residual);
  krylov_.note_pace(steps < steps_to_tell_pace ? 0 : static_cast<double>(steps) / digits);
  std::vector<Sums> norms;
  for (Index i = 0; i < count; ++i) {
    norms.push_back(krylov_.step());
    tally_.flops += krylov_.flops_per_step();
  }
  tally_.iterations += count;
  krylov_.backend().submit();
  return norms;
}

SolveResult PlainSolver::solve(const Field& b, Field& x, const Goal& goal) {
  Backend& backend = krylov_.backend();
  Update start{.result = &krylov_.residual(), .terms = {{1.0, &b}}, .norm2 = true};
  Sums norm = backend.apply(start);
  const double source = goal.source_norm ? *goal.source_norm : std::sqrt(norm.values().norm2);
  start.factor = -1.0;
  if (goal.has_guess) norm = krylov_.matrix().apply(x, start);

  SolveResult result{.storage = krylov_.matrix().type().storage};
  krylov_.begin(source, goal.tolerance * source);
  if (source != 0) {
    Descent descent(krylov_, source, goal, result);
    descent.note(norm, false);
    descent.restart(norm);
    const std::optional<Ending> setback = descent.descend([&](Index) { return goal.tolerance; });
    if (!(descent.residual() <= goal.tolerance)) result.ending = setback.value_or(Ending::stalled);
    krylov_.flush();
  }
  krylov_.end();
  Update sum{.result = &x, .terms = {{1.0, &krylov_.increment()}}};
  if (goal.has_guess) sum.terms.push_back({1.0, &x});
  backend.apply(sum);
  return result;
}

}  // namespace wcg
