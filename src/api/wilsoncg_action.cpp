#include "api/wilsoncg_state.h"

namespace wilsoncg {
namespace {

using wcg::ActionKind;

Action validated(const wcg::Action& action) {
  return detail::guarded([&] {
    action.validate();
    return Action(detail::shared<detail::ActionState>({action}));
  });
}

}  // namespace

Action Action::wilson(double kappa) {
  return validated({.kind = ActionKind::wilson, .kappa = kappa});
}

Action Action::clover(double kappa, double csw) {
  return validated({.kind = ActionKind::clover, .kappa = kappa, .csw = csw});
}

Action Action::twisted(double kappa, double mu, double csw) {
  return validated({.kind = ActionKind::twisted, .kappa = kappa, .csw = csw, .mu = mu});
}

Action Action::staggered(double mass) {
  return validated({.kind = ActionKind::staggered, .mass = mass});
}

Action Action::hisq(double mass) { return validated({.kind = ActionKind::hisq, .mass = mass}); }

Action Action::overlap(double mass, double rho) {
  return validated({.kind = ActionKind::overlap, .mass = mass, .rho = rho});
}

Action Action::mobius(double mass, double m5, int ls, double b, double c) {
  return validated({.kind = ActionKind::mobius, .mass = mass, .fifth = {m5, ls, b, c}});
}

Action Action::with_boundary(Boundary boundary) const {
  wcg::Action action = state().action;
  action.boundary = detail::internal_choice<wcg::Boundary>(boundary, "a boundary");
  return validated(action);
}

Action Action::with_theta(const std::array<double, 3>& theta) const {
  wcg::Action action = state().action;
  action.theta = theta;
  return validated(action);
}

Action Action::with_anisotropy(double xi0, double nu, std::optional<double> csw_t) const {
  wcg::Action action = state().action;
  action.xi0 = xi0;
  action.nu = nu;
  action.csw_t = csw_t;
  return validated(action);
}

Action Action::with_naik_epsilon(double epsilon) const {
  wcg::Action action = state().action;
  action.naik_epsilon = epsilon;
  return validated(action);
}

std::string Action::description() const { return to_string(state().action); }

int Action::spins() const { return state().action.spins(); }

}  // namespace wilsoncg
