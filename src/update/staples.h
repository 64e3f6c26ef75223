#pragma once

#include "lattice/eigen_views.h"
#include "lattice/gauge_field.h"

namespace wcg::update {

/// The six paths that close U_mu(x) to a plaquette, from its end back to its start. The link's part
/// of the Wilson action is -beta/3 Re tr(U staple_sum).
/// Those that step aside in time count `time_weight` times.
ColourMatrix staple_sum(const GaugeField& gauge, const Site& x, int mu, double time_weight = 1);

}  // namespace wcg::update
