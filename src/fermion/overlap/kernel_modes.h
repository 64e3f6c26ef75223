#pragma once

#include "fermion/fermion_operator.h"
#include "solvers/eigen/modes.h"

namespace wcg {

/// Turns modes of W^dagger W, on the back end of W, into as many of its root gamma5 W.
void separate_signs(const FermionOperator& wilson, Modes& modes);

}  // namespace wcg
