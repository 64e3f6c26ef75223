#pragma once

#include "lattice/eigen_views.h"
#include "lattice/gauge_field.h"

namespace wcg::cpu {

/// Q_munu: the sum of the four plaquettes that start and end at `x`, all turning from mu to nu.
ColourMatrix clover_leaves(const GaugeField& gauge, const Site& x, int mu, int nu);

/// The anti-Hermitian F_munu = (Q - Q^dagger) / 8.
ColourMatrix field_strength(const GaugeField& gauge, const Site& x, int mu, int nu);

}  // namespace wcg::cpu
