#pragma once

#include "lattice/quark_field.h"
#include "measure/correlator.h"

namespace wcg {

/// Connected correlators at zero momentum; docs/correlators.md has the formulas. Staggered types
/// have only the first two, and leave the others empty.
struct Mesons {
  Correlator pion;
  Correlator rho;
  Correlator scalar{};
  Correlator axial{};
  /// The time component of the axial current at the sink, and the pion at the source.
  Correlator a4_pion{};
};

/// `propagator` has a source for each spin and colour, placed at `origin`.
Mesons contract_mesons(const QuarkField& propagator, const Coordinates& origin = {});

}  // namespace wcg
