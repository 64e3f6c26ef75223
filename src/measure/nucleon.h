#pragma once

#include "lattice/action.h"
#include "measure/correlator.h"

namespace wcg {

/// The proton of N = epsilon_abc (u_a^T C gamma5 d_b) u_c at zero momentum, projected on positive
/// parity. `up` and `down` are Wilson propagators from `source_time` that the back end can reach,
/// and may be the same one. The boundary's sign is taken out, so that the result does not depend on
/// where the source is.
Correlator contract_nucleon(Backend& backend, const Field& up, const Field& down, int source_time,
                            const Action& action);

Kernels nucleon_kernels();

}  // namespace wcg
