#include "hmc/hmc_options.h"

#include "hmc/gauge_term.h"
#include "hmc/quark_terms.h"

namespace wcg {
namespace {

void validate_action(const Action& action) {
  action.validate();
  if (action.has_phases() || action.is_anisotropic() || action.csw_t)
    throw InputError("there is no force for quarks with `theta` or `anisotropy`");
  if (action.is_domain_wall()) throw InputError("there is no force for mobius quarks");
  action.smearing.validate();
  if (!action.smearing.is_none() &&
      (action.smearing.kind != LinkSmearing::Kind::stout || action.is_overlap()))
    throw InputError("sea quarks take `smear_links` only with stout, and overlap ones not at all");
  if (action.is_overlap() && !(action.mass > 0))
    throw InputError("dynamical overlap quarks need a positive `mass`, such as 0.1");
}

void validate_flavours(const Action& action, int flavours) {
  if (action.is_staggered()) {
    if (flavours >= 1 && flavours <= 4) return;
    throw InputError("staggered quarks have 1 to 4 `flavours` of each mass, not {}", flavours);
  }
  const bool only_pairs = action.is_overlap() || action.traits().takes_mu;
  if (flavours == 2 || (flavours == 1 && !only_pairs)) return;
  throw InputError("{} quarks have {}2 `flavours` for each mass in the list, not {}",
                   name(action.kind), only_pairs ? "" : "1 or ", flavours);
}

void validate_quarks(const HmcOptions& options) {
  constexpr std::size_t most_masses = 16;
  if (options.quarks.empty() || options.quarks.size() > most_masses)
    throw InputError("a chain has quarks of 1 to {} masses, not {}", most_masses,
                     options.quarks.size());
  for (auto [action, flavours] : options.quarks) {
    validate_action(action);
    validate_flavours(action, flavours);
    action.naik_epsilon = options.action().naik_epsilon;
    if (!action.is_like(options.action()))
      throw InputError("sea quarks may differ only in their masses and Naik epsilons");
  }
  if (!options.action().is_overlap()) return;
  if (options.quarks.size() > 1) throw InputError("dynamical overlap quarks have one `mass`");
  if (!(options.ghost_mu > 0 && options.ghost_mu <= 2)) {
    throw InputError("`ghost_mu` must be above 0 and at most 2, not {}; 0.2 is usual",
                     options.ghost_mu);
  }
}

void validate_hasenbusch(const HmcOptions& options) {
  if (!options.hasenbusch_steps.empty() &&
      options.hasenbusch_steps.size() != options.hasenbusch.size())
    throw InputError("`hasenbusch_steps` takes a number for each kappa of `hasenbusch`");
  if (options.hasenbusch.empty()) return;
  if (!options.action().takes_kappa() || options.quarks.front().flavours != 2)
    throw InputError(
        "`hasenbusch` is for `action wilson`, clover or twisted, with 2 flavours first");
  constexpr std::size_t most_ratios = 16;
  if (options.hasenbusch.size() > most_ratios) {
    throw InputError("`hasenbusch` takes at most {} kappas; one or two are usual", most_ratios);
  }
  if (std::ranges::min(options.steps_of_hasenbusch()) < 0)
    throw InputError("`hasenbusch_steps` cannot be negative");
  double lighter = options.action().kappa;
  for (const double kappa : options.hasenbusch) {
    if (!(kappa > 0 && kappa < lighter)) {
      throw InputError(
          "`hasenbusch` takes the kappas of ever heavier quarks, so {} must lie between 0 and {}",
          kappa, lighter);
    }
    lighter = kappa;
  }
}

std::unique_ptr<ActionTerm> make_quark_term(QuarkContext& context, const Action& action,
                                            int flavours) {
  if (action.is_staggered()) return make_staggered_term(context, action, flavours);
  if (action.is_overlap()) return make_overlap_term(context, action);
  return flavours == 1 ? make_one_flavour_term(context, action) : make_wilson_term(context, action);
}

}  // namespace

void HmcOptions::validate() const {
  validate_quarks(*this);
  validate_hasenbusch(*this);
  if (multigrid == true &&
      !(action().takes_kappa() && action().mu == 0 && quarks.front().flavours == 2))
    throw InputError(
        "`solver multigrid` is for the force of wilson or clover quarks, with 2 flavours first");
  if (order != 2 && order != 4) throw InputError("`order` must be 2 or 4, not {}", order);
  if (steps && *steps < 1) throw InputError("`steps` must be at least 1, not {}", *steps);
  if (gauge_steps.value_or(1) < 1) throw InputError("`gauge_steps` must be at least 1");
  constexpr double longest = 100;
  if (!(length > 0 && length <= longest)) {
    throw InputError("`length` must be above 0 and at most {}, not {}; 1 is usual", longest,
                     length);
  }
  if (!(goals.energy_tolerance > 0 && goals.energy_tolerance <= 1e-5)) {
    throw InputError("`tol` must be above 0 and, to keep the algorithm exact, at most 1e-5, not {}",
                     goals.energy_tolerance);
  }
  if (!(goals.force_tolerance >= 1e-14 && goals.force_tolerance <= 1e-2)) {
    throw InputError("`force_tol` must lie between 1e-14 and 0.01, not at {}",
                     goals.force_tolerance);
  }
}

int HmcOptions::steps_on(const Geometry& geometry) const {
  if (steps) return *steps;
  // The mean dH grows with the volume and falls with the fourth power of the step.
  const double for_volume = std::sqrt(std::sqrt(static_cast<double>(geometry.lattice_volume())));
  double per_time = for_volume;
  for (const auto& [quark, flavours] : quarks) {
    if (!quark.is_staggered()) continue;
    const double mass = std::max(quark.mass, 1e-4);
    // Whatever the volume, longer steps let the lightest modes turn the integrator unstable.
    const double stable = 0.7 * flavours / std::sqrt(mass);
    per_time = std::max({per_time, for_volume * std::pow(0.1 / std::min(mass, 0.1), 0.25), stable});
  }
  // For as many forces.
  return static_cast<int>(
      std::ceil(length * per_time * forces_per_step(2) / forces_per_step(order)));
}

// Each scale at least doubles the forces of all finer ones.
std::vector<int> HmcOptions::steps_of_hasenbusch() const {
  if (!hasenbusch_steps.empty()) return hasenbusch_steps;
  std::vector<int> usual(hasenbusch.size());
  std::fill_n(usual.rbegin(), std::min<Index>(std::ssize(usual), order == 2 ? 2 : 1), 1);
  return usual;
}

int HmcOptions::steps_of_gauge_force() const {
  return gauge_steps.value_or(order == 2 && hasenbusch.empty() ? 2 : 1);
}

std::string action_text(const HmcOptions& options) {
  std::string text = to_string(options.gauge_action, options.beta);
  for (const auto& [action, flavours] : options.quarks)
    text += fmt::format("; {} of {}",
                        flavours == 1 ? "1 flavour" : fmt::format("{} flavours", flavours),
                        to_string(action));
  if (options.action().is_overlap()) text += fmt::format("; ghosts of mu {}", options.ghost_mu);
  return text;
}

// The ratio of the lightest quarks has the smallest force and the dearest solves, so it is
// coarsest.
std::vector<TimeScale> make_time_scales(QuarkContext& context, const HmcOptions& options,
                                        int steps) {
  std::vector<TimeScale> scales;
  scales.push_back({steps});
  const auto add = [&](std::string name, std::unique_ptr<ActionTerm> term) {
    scales.back().terms.push_back({std::move(name), std::move(term)});
  };
  Action first = options.action();
  for (std::size_t n = 0; n < options.hasenbusch.size(); ++n) {
    const Action lighter = first;
    first.kappa = options.hasenbusch[n];
    add(fmt::format("ratio{}", n + 1), make_wilson_term(context, lighter, first));
    if (const int inner = options.steps_of_hasenbusch()[n]; inner > 0) scales.push_back({inner});
  }
  for (std::size_t n = 0; n < options.quarks.size(); ++n) {
    const auto& [action, flavours] = options.quarks[n];
    add(fmt::format("quark{}", n + 1), make_quark_term(context, n == 0 ? first : action, flavours));
    if (action.has_clover())
      add(fmt::format("clover{}", n + 1), make_clover_determinant(context, action, flavours));
  }
  scales.push_back({options.steps_of_gauge_force()});
  add("gauge", std::make_unique<GaugeTerm>(context.space, options.gauge_action, options.beta));
  // Its force is cheap beside the overlap one, and steep where a mode nears zero.
  if (first.is_overlap()) add("topology", make_topology_term(context, first, options.ghost_mu));
  return scales;
}

}  // namespace wcg
