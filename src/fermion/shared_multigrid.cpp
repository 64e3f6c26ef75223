#include "fermion/shared_multigrid.h"

#include "core/stopwatch.h"

namespace wcg {
namespace {

bool is_lighter(const Action& a, const Action& b) {
  return std::pair(-a.kappa, std::abs(a.mu)) < std::pair(-b.kappa, std::abs(b.mu));
}

}  // namespace

Index SharedMultigrid::lighter_after(const Action& quark) const {
  return std::count_if(std::ranges::find(expected_, quark), expected_.end(),
                       [&](const Action& later) { return is_lighter(later, quark); });
}

const multigrid::Hierarchy& SharedMultigrid::reserve(const FermionOperator& dirac) {
  if (!hierarchy_) {
    action_ = expected_.empty() ? dirac.action() : std::ranges::min(expected_, is_lighter);
    hierarchy_.emplace(dirac.rows(), shape_, dirac.with(action_).hopping_bound());
    version_ = -1;
  }
  return *hierarchy_;
}

// M = 1 + i twist gamma5 - kappa K, where K holds the hopping and the clover term.
multigrid::MassChange SharedMultigrid::set_up(const FermionOperator& dirac) {
  if (!is_set_up(dirac)) {
    const WorkClock clock;
    hierarchy_->set_up(dirac.with(action_).rows());
    dirac.backend().finish();
    seconds_ = clock.seconds();
    version_ = dirac.links().field().version();
  }
  const double scale = dirac.action().kappa / action_.kappa;
  return {scale, 1 - scale, dirac.action().twist() - scale * action_.twist()};
}

}  // namespace wcg
