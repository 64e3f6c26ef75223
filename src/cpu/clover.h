#pragma once

#include "lattice/dirac_data.h"

namespace wcg::cpu {

/// C = 1 - kappa csw sum_{mu < nu} g_mu g_nu F_munu at the sites of one parity, and its inverse.
CloverField build_clover(const GaugeField& gauge, const Action& action, Parity parity);

}  // namespace wcg::cpu
