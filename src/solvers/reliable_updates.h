#pragma once

#include "solvers/correction.h"
#include "solvers/solve_result.h"

namespace wcg {

/// Whether a Krylov method forgets its earlier steps at first, or goes on from them.
enum class Opening { restart, resume };

/// Steps `krylov` until the true residual is within `target`, relative to the source, or until it
/// is clear that this solver will not get there. Whenever the residual has fallen as far as the
/// inner precision can follow, it is replaced by the true one and the same Krylov space goes on.
/// The work and the history are added to `tally`, whose iterations never pass `max_iterations`.
Ending iterate_reliably(Krylov& krylov, const KrylovSystem& system, Correction& correction,
                        double target, Index max_iterations, SolveResult& tally,
                        Opening opening = Opening::restart);

}  // namespace wcg
