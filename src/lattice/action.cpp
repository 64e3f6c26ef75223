#include "lattice/action.h"

#include <cmath>

namespace wcg {

const std::vector<ActionTraits>& all_actions() {
  static const std::vector<ActionTraits> actions{
      // kind, name, spins, takes_csw, takes_mu, smeared, hopping_flops
      {ActionKind::wilson, "wilson", 4, false, false, false, 1320},
      {ActionKind::clover, "clover", 4, true, false, false, 1320},
      {ActionKind::twisted, "twisted", 4, true, true, false, 1320},
      {ActionKind::staggered, "staggered", 1, false, false, false, 570},
      {ActionKind::hisq, "hisq", 1, false, false, true, 1146},
  };
  return actions;
}

Names names_of(ActionKind /*tag*/) {
  Names names;
  for (const ActionTraits& traits : all_actions()) names.emplace_back(traits.name);
  return names;
}

Action Action::with_mass(double bare_mass) const {
  Action action = *this;
  if (is_staggered()) {
    action.mass = bare_mass;
  } else if (bare_mass > -4) {
    action.kappa = 1 / (2 * bare_mass + 8);
  } else {
    throw InputError("a Wilson mass must be above -4, where kappa diverges, not {}", bare_mass);
  }
  return action;
}

void Action::validate() const {
  for (const double value : {kappa, mass, csw, mu}) {
    if (!std::isfinite(value)) throw InputError("kappa, mass, csw and mu must be finite numbers");
  }
  const auto refuse = [&](bool given, std::string_view parameter) {
    if (given) throw InputError("the {} action takes no {}", traits().name, parameter);
  };
  refuse(csw != 0 && !traits().takes_csw, "csw");
  refuse(mu != 0 && !traits().takes_mu, "mu");
  refuse(kappa != 0 && is_staggered(), "kappa; give a mass");
  refuse(mass != 0 && !is_staggered(), "mass beside kappa");
  if (is_staggered() && mass <= 0) {
    throw InputError("a staggered mass must be positive, since the solver divides by it, not {}",
                     mass);
  }
  if (!is_staggered() && kappa <= 0) throw InputError("kappa must be positive, not {}", kappa);
}

std::string to_string(const Action& action) {
  const ActionTraits& traits = action.traits();
  std::string text = action.is_staggered() ? fmt::format("{}, mass {}", traits.name, action.mass)
                                           : fmt::format("{}, kappa {}", traits.name, action.kappa);
  if (traits.takes_csw) text += fmt::format(", csw {}", action.csw);
  if (traits.takes_mu) text += fmt::format(", mu {}", action.mu);
  return fmt::format("{}, {} in time", text, name(action.boundary));
}

}  // namespace wcg
