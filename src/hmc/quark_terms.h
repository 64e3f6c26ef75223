#pragma once

#include <optional>

#include "hmc/action_term.h"
#include "hmc/checked_solver.h"

// Determinants as pseudofermions on the even sites, where S is the Schur complement of an action.
// The context must outlive the terms.
namespace wcg {

/// Such as "2 Wilson flavours".
inline std::string flavours_text(const Action& action, int flavours) {
  return fmt::format("{} {} flavour{}", flavours,
                     action.kind == ActionKind::wilson ? "Wilson" : name(action.kind),
                     flavours == 1 ? "" : "s");
}

/// det S^(flavours/4): by plain HMC for four flavours, and by rational HMC for one to three.
std::unique_ptr<ActionTerm> make_staggered_term(QuarkContext& context, const Action& action,
                                                int flavours);

/// |det S| of a Wilson type, by rational HMC.
std::unique_ptr<ActionTerm> make_one_flavour_term(QuarkContext& context, const Action& action);

/// What the Schur complement leaves out: |det A|^flavours on the odd sites.
std::unique_ptr<ActionTerm> make_clover_determinant(QuarkContext& context, const Action& action,
                                                    int flavours);

/// det S^dagger S, which is two flavours; or that over the same determinant of `divisor`. Both
/// are Wilson types.
std::unique_ptr<ActionTerm> make_wilson_term(QuarkContext& context, const Action& action,
                                             const std::optional<Action>& divisor = {});

/// det M^dagger M of an overlap action, on the whole lattice.
std::unique_ptr<ActionTerm> make_overlap_term(QuarkContext& context, const Action& action);

/// det H_W^2 / (H_W^2 + ghost_mu^2) of its kernel: two Wilson quarks and two twisted ghosts, which
/// cancel but for the lowest modes. Those are kept from zero, where the topology would change.
std::unique_ptr<ActionTerm> make_topology_term(QuarkContext& context, const Action& overlap,
                                               double ghost_mu);

}  // namespace wcg
