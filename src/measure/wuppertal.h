#pragma once

#include "lattice/gauge_field.h"
#include "lattice/quark_field.h"

namespace wcg {

/// The steps to a neighbour: staggered quarks keep to their own corner of the hypercube.
constexpr int smearing_reach(int spins) { return spins == 1 ? 2 : 1; }

/// Wuppertal smearing: `steps` times over, psi becomes (psi + alpha H psi) / (1 + 6 alpha), where H
/// sums the six spatial neighbours, carried along the links. The neighbours of a staggered quark
/// are two sites away, since a single hop would change its taste.
void smear_wuppertal(QuarkField& quarks, const GaugeField& gauge, int steps, double alpha);

}  // namespace wcg
