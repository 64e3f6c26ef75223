#pragma once

#include <functional>

#include "hmc/action_term.h"
#include "hmc/checked_solver.h"

namespace wcg {

/// What the integrator adds to, until it is reset.
struct TermWork {
  Index forces = 0;
  /// Of their solves.
  Index iterations = 0;
  /// Of the first force: its root mean square over the links, and its time.
  double first_size = 0;
  double first_seconds = 0;
};

struct ScheduledTerm {
  /// For the log, such as "gauge".
  std::string name;
  std::unique_ptr<ActionTerm> term;
  TermWork work{};
};

/// Terms whose forces act equally often.
struct TimeScale {
  /// In the whole trajectory, or between two kicks of the next coarser scale.
  int steps;
  std::vector<ScheduledTerm> terms{};
};

/// Moves links and momenta by the scheme of Omelyan, Mryglod and Folk of order 2 or 4, nested from
/// the coarsest scale to the finest. A negative `time` undoes a positive one. `after_move` is
/// called each time the links have moved, and may throw.
void integrate(
    QuarkContext& context, std::vector<TimeScale>& scales, int order, double time,
    const std::function<void()>& after_move = [] {});

/// The forces in one step of that order.
int forces_per_step(int order);

}  // namespace wcg
