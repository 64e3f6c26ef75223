#pragma once

#include "lattice/action.h"
#include "lattice/quark_field.h"
#include "measure/correlator.h"

namespace wcg {

/// The proton of N = epsilon_abc (u_a^T C gamma5 d_b) u_c at zero momentum, projected on positive
/// parity. `up` and `down` are Wilson propagators from `source_time`, and may be the same one. The
/// boundary's sign is taken out, so that the result does not depend on where the source is.
Correlator contract_nucleon(const QuarkField& up, const QuarkField& down, int source_time,
                            const Action& action);

}  // namespace wcg
