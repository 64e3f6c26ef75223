#pragma once

#include "solvers/eigen/modes.h"
#include "solvers/solve_plan.h"

namespace wcg {

/// Turns modes of W^dagger W, which `placement` holds, into as many of its root gamma5 W.
void separate_signs(const Placement& placement, const DiracData& wilson, Modes& modes);

}  // namespace wcg
