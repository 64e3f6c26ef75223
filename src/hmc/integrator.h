#pragma once

#include <functional>

#include "hmc/action_term.h"
#include "hmc/phase_space.h"

namespace wcg {

/// Terms whose forces act equally often.
struct TimeScale {
  /// In the whole trajectory, or in each half of a step of the next coarser scale.
  int steps;
  ActionTerms terms;
};

/// Moves links and momenta by the second-order scheme of Omelyan, Mryglod and Folk, nested from the
/// coarsest scale to the finest. A negative `time` undoes a positive one. `after_move` is called
/// each time the links have moved, and may throw.
void integrate(
    PhaseSpace& space, const std::vector<TimeScale>& scales, double time,
    const std::function<void()>& after_move = [] {});

}  // namespace wcg
