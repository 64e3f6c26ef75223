#pragma once

#include "measure/hadrons.h"

namespace wcg {

/// At rest, of propagators from `origin` that the back end can reach; docs/correlators.md has the
/// formulas. Staggered types have only the pion and the rho.
HadronCorrelators usual_mesons(Backend& backend, const Field& quark, const Field& antiquark,
                               const Coordinates& origin);

}  // namespace wcg
