#pragma once

#include <optional>

#include "update/hmc/action_term.h"
#include "update/hmc/checked_solver.h"

// Determinants as pseudofermions on the even sites, where S is the Schur complement of an action.
// The context must outlive the terms.
namespace wcg::update {

/// det S^(flavours/4): by plain HMC for four flavours, and by rational HMC for one to three.
std::unique_ptr<ActionTerm> make_staggered_term(QuarkContext& context, const Action& action,
                                                int flavours);

/// det S^dagger S, which is two flavours; or that over the same determinant of `divisor`. Both
/// actions are Wilson's or twisted, with any kappa and no clover term.
std::unique_ptr<ActionTerm> make_wilson_term(QuarkContext& context, const Action& action,
                                             const std::optional<Action>& divisor = {});

}  // namespace wcg::update
