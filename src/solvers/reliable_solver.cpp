#include "solvers/reliable_solver.h"

#include <algorithm>

#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg {
namespace {

// No other solver or precision can improve on a residual this small.
constexpr double rounding_floor = 1e-15;

void report_step(const ReliableSolver::Level& from, const ReliableSolver::Level& to,
                 const SolveResult& result) {
  const char* setback = result.ending == Ending::outpaced  ? "is slow"
                        : result.ending == Ending::stalled ? "stalled"
                                                           : "broke down";
  const log::Level level = from.is_promised ? log::Level::warning : log::Level::debug;
  if (from.method != to.method) {
    log::write(level, fmt::format("{} {} after {} iterations; {} to {}", name(from.method), setback,
                                  result.iterations, from.is_promised ? "falling back" : "turning",
                                  name(to.method)));
  } else {
    log::write(level,
               fmt::format("{} precision {} after {} iterations; {}", name(from.storage.precision),
                           setback, result.iterations, describe_step_up(from.storage, to.storage)));
  }
}

}  // namespace

ReliableSolver::ReliableSolver(const PreciseSystem& system, std::vector<Level> levels)
    : updates_(system), levels_(std::move(levels)) {
  levels_[0].krylov();
}

SolveResult ReliableSolver::solve(const Field& b, Field& x, const Goal& asked) {
  Goal goal = asked;
  goal.source_norm = asked.norm_of(b);
  if (!goal.has_guess) updates_.clear(x);
  x.backend().finish();
  SolveResult result;
  for (std::size_t n = first_level(goal);;) {
    Level& level = levels_[n];
    Krylov& method = level.krylov();
    prepare(level, x, goal, result);
    std::size_t next = n + 1;
    if (next < levels_.size() && levels_[next].only_if_named) ++next;
    const auto review = [&](const Forecast& forecast) -> std::optional<Ending> {
      const std::optional<Method> better =
          level.better ? level.better(forecast, goal) : std::nullopt;
      if (!better) return std::nullopt;
      next = next_level_with(*better, n + 1);
      return Ending::outpaced;
    };
    const WorkClock clock;
    result.method = level.method;
    result.storage = level.storage;
    const Index before = result.iterations;
    result.ending = updates_.iterate(method, b, x, goal, review, result);
    result.iterations_by_method[static_cast<int>(level.method)] += result.iterations - before;
    method.end();
    result.solve_seconds += clock.seconds();
    const ResidualPoint& last = result.history.back();
    if (result.converged() || result.ending == Ending::iteration_limit) return result;
    if ((last.corrected && last.residual < rounding_floor) || next == levels_.size()) {
      if (result.ending == Ending::outpaced) result.ending = Ending::stalled;
      return result;
    }
    report_step(level, levels_[next], result);
    n = next;
  }
}

void ReliableSolver::prepare(Level& level, Field& x, const Goal& goal, SolveResult& tally) {
  const WorkClock clock;
  if (std::exchange(level.awaits_rehearsal, false)) {
    Krylov& method = level.krylov();
    Backend& backend = method.backend();
    backend.compile_ahead(
        [&] { method.rehearse(backend.apply({.result = &method.residual(), .norm2 = true})); });
  }
  if (level.set_up) level.set_up();
  tally.setup_seconds += clock.seconds();
  if (level.starts_afresh && !goal.has_guess) updates_.clear(x);
}

// It skips the methods that gave way in the solve before. If that ended with CG, then CG is meant
// to run to its end, as only a promised level does.
std::size_t ReliableSolver::first_level(const Goal& goal) const {
  if (goal.last_method == Method::cg)
    return std::ranges::find(levels_, true, &Level::is_promised) - levels_.begin();
  return goal.last_method ? next_level_with(*goal.last_method, 0) : 0;
}

std::size_t ReliableSolver::next_level_with(Method method, std::size_t first) const {
  const auto later = std::span(levels_).subspan(first);
  const auto found = std::ranges::find(later, method, &Level::method);
  return found == later.end() ? first : first + (found - later.begin());
}

void ReliableSolver::warm_up(Field& b, Field& x) {
  Krylov& first = levels_[0].krylov();
  const auto rehearse = [&] { updates_.rehearse(first, b, x); };
  first.backend().compile_ahead(rehearse);
  if (levels_[0].set_up) levels_[0].set_up();
  rehearse();
  first.backend().finish();
  for (Level& level : std::span(levels_).subspan(1)) level.awaits_rehearsal = true;
}

}  // namespace wcg
