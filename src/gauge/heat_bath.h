#pragma once

#include "gauge/gauge_action.h"

// The updates of a gauge action that change each link on its own, through three SU(2) subgroups
// (Cabibbo and Marinari, 1982). The links are of the moving_link_type().
namespace wcg {

/// `sweep` chooses the random numbers, which cannot be the LCG's.
void heat_bath_sweep(Field& links, double beta, const RandomOptions& random, Index sweep,
                     GaugeAction action = GaugeAction::wilson);
void overrelaxation_sweep(Field& links, GaugeAction action = GaugeAction::wilson);
/// Throws an InputError if a loop of that action would meet a link twice on this lattice.
void require_local_updates(GaugeAction action, const Geometry& geometry);

Kernels heat_bath_kernels();
Kernels improved_heat_bath_kernels();

}  // namespace wcg
