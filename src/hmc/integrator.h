#pragma once

#include <functional>

#include "hmc/action_term.h"
#include "hmc/checked_solver.h"

namespace wcg {

/// A term, and what it did in the last integration.
struct ScheduledTerm {
  /// For the log, such as "gauge".
  std::string name;
  std::unique_ptr<ActionTerm> term;
  /// The root mean square over the links, at the start.
  double force = 0;
  /// Of the solves for all its forces.
  Index iterations = 0;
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
