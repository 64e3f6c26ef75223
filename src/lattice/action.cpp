#include "lattice/action.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numbers>

namespace wcg {
namespace {

// In the order of ActionKind.
constexpr std::array<ActionTraits, 7> action_table{{
    // kind, name, spins, takes_csw, takes_mu, smeared, hopping_flops, shader
    {ActionKind::wilson, "wilson", 4, false, false, false, 1320, "gpu/operators/wilson.glsl"},
    {ActionKind::clover, "clover", 4, true, false, false, 1320, "gpu/operators/clover.glsl"},
    {ActionKind::twisted, "twisted", 4, true, true, false, 1320, "gpu/operators/twisted.glsl"},
    {ActionKind::staggered, "staggered", 1, false, false, false, 570,
     "gpu/operators/staggered.glsl"},
    {ActionKind::hisq, "hisq", 1, false, false, true, 1146, "gpu/operators/hisq.glsl"},
    {ActionKind::overlap, "overlap", 4, false, false, false, 1320, nullptr},
    {ActionKind::mobius, "mobius", 4, false, false, false, 1320, nullptr},
}};

void validate_domain_wall(const FifthDimension& fifth, double mass) {
  constexpr int most_slices = 1 << 20;
  if (fifth.ls < 2 || fifth.ls % 2 != 0 || fifth.ls > most_slices)
    throw InputError("`ls` must be even, from 2 to {}, not {}; 12 is usual", most_slices, fifth.ls);
  if (!(fifth.m5 > 0 && fifth.m5 < 2)) {
    throw InputError(
        "`m5` must lie between 0 and 2, where the walls hold one quark, not {}; 1.8 is usual",
        fifth.m5);
  }
  if (!(std::isfinite(fifth.b) && fifth.b + fifth.c > 0 && fifth.c <= fifth.b)) {
    throw InputError(
        "`b` must be at least `c`, and their sum positive, not {} and {}; 1.5 and 0.5 are usual",
        fifth.b, fifth.c);
  }
  if (!(mass > -1 && mass <= 1))
    throw InputError("a domain-wall mass must be above -1 and at most 1, the regulator's, not {}",
                     mass);
}

}  // namespace

const ActionTraits& traits_of(ActionKind kind) { return action_table[static_cast<int>(kind)]; }

std::span<const ActionTraits> all_actions() {
  return std::span(action_table).first(static_cast<int>(ActionKind::overlap));
}

Names names_of(ActionKind /*tag*/) {
  Names names;
  for (const ActionTraits& traits : action_table) names.emplace_back(traits.name);
  return names;
}

std::array<std::complex<double>, 3> Action::link_weights(const std::array<int, 4>& lattice) const {
  std::array<std::complex<double>, 3> weights;
  for (int i = 0; i < 3; ++i)
    weights[i] = std::polar(nu / xi0, std::numbers::pi * theta[i] / lattice[i]);
  return weights;
}

bool Action::is_like(const Action& other) const {
  Action same = other;
  same.kappa = kappa;
  same.mass = mass;
  same.mu = mu;
  return same == *this;
}

Action Action::with_mass(double bare) const {
  Action action = *this;
  if (!takes_kappa()) {
    action.mass = bare;
  } else if (bare > -wilson_term()) {
    action.kappa = 0.5 / (bare + wilson_term());
  } else {
    throw InputError("a Wilson mass must be above {}, where kappa diverges, not {}", -wilson_term(),
                     bare);
  }
  return action;
}

void Action::validate() const {
  for (const double value : {kappa, mass, csw, mu}) {
    if (!std::isfinite(value)) throw InputError("kappa, mass, csw and mu must be finite numbers");
  }
  if (!std::isfinite(theta[0] + theta[1] + theta[2] + xi0 + nu + csw_t.value_or(0) + naik_epsilon))
    throw InputError(
        "theta, the anisotropy, nu, csw_t and the Naik epsilon must be finite numbers");
  if (!(xi0 > 0 && nu > 0)) throw InputError("`anisotropy` and `nu` must be positive");
  const auto refuse = [&](bool given, std::string_view parameter) {
    if (given) throw InputError("the {} action takes no {}", traits().name, parameter);
  };
  refuse(csw != 0 && !traits().takes_csw, "csw");
  refuse(csw_t && !traits().takes_csw, "csw");
  refuse(is_anisotropic() && !takes_kappa(), "anisotropy");
  refuse(naik_epsilon != 0 && kind != ActionKind::hisq, "Naik epsilon");
  refuse(mu != 0 && !traits().takes_mu, "mu");
  refuse(rho != 0 && !is_overlap(), "rho");
  refuse(kappa != 0 && !takes_kappa(), "kappa; give a mass");
  refuse(mass != 0 && takes_kappa(), "mass beside kappa");
  if (is_overlap() && !(rho > 0 && rho < 2)) {
    throw InputError(
        "rho must lie between 0 and 2, where the overlap operator describes one quark, not {}; {} "
        "is usual",
        rho, usual_rho);
  }
  if (is_overlap() && !(mass >= 0 && mass < 2 * rho)) {
    throw InputError("an overlap mass must be at least 0 and below 2 rho = {}, not {}", 2 * rho,
                     mass);
  }
  if (is_domain_wall()) validate_domain_wall(fifth, mass);
  if (is_staggered() && mass <= 0) {
    throw InputError("a staggered mass must be positive, since the solver divides by it, not {}",
                     mass);
  }
  if (takes_kappa() && kappa <= 0) throw InputError("kappa must be positive, not {}", kappa);
}

std::string to_string(const Action& action) {
  const ActionTraits& traits = action.traits();
  std::string text = !action.takes_kappa() ? fmt::format("{}, mass {}", traits.name, action.mass)
                                           : fmt::format("{}, kappa {}", traits.name, action.kappa);
  if (traits.takes_csw) text += fmt::format(", csw {}", action.csw);
  if (action.csw_t) text += fmt::format(" and {} in time", *action.csw_t);
  if (traits.takes_mu) text += fmt::format(", mu {}", action.mu);
  if (action.is_overlap()) text += fmt::format(", rho {}", action.rho);
  if (const FifthDimension& fifth = action.fifth; action.is_domain_wall())
    text += fmt::format(", m5 {}, ls {}, b {}, c {}", fifth.m5, fifth.ls, fifth.b, fifth.c);
  if (action.naik_epsilon != 0) text += fmt::format(", Naik epsilon {}", action.naik_epsilon);
  if (action.is_anisotropic()) text += fmt::format(", anisotropy {}, nu {}", action.xi0, action.nu);
  if (action.has_phases()) text += fmt::format(", theta {}", fmt::join(action.theta, ","));
  if (!action.smearing.is_none()) text += fmt::format(", on {} links", to_string(action.smearing));
  return fmt::format("{}, {} in time", text, name(action.boundary));
}

}  // namespace wcg
