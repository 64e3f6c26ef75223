#include "hmc/hmc_options.h"

#include "hmc/gauge_term.h"
#include "hmc/quark_terms.h"

namespace wcg {
namespace {

void validate_quarks(const HmcOptions& options) {
  const Action& action = options.action;
  action.validate();
  if (action.has_phases() || action.is_anisotropic())
    throw InputError("there is no force for quarks with `theta` or `anisotropy`");
  if (!action.is_plain()) {
    throw InputError("there is no force for {} quarks; use `action staggered`, wilson or overlap",
                     name(action.kind));
  }
  if (!options.hasenbusch.empty() && !action.takes_kappa())
    throw InputError("`hasenbusch` is for `action wilson`");
  if (action.is_overlap() && !(action.mass > 0)) {
    throw InputError("dynamical overlap quarks need a positive `mass`, such as 0.1");
  }
  if (action.is_overlap() && !(options.ghost_mu > 0 && options.ghost_mu <= 2)) {
    throw InputError("`ghost_mu` must be above 0 and at most 2, not {}; 0.2 is usual",
                     options.ghost_mu);
  }
  if (action.is_staggered()) {
    if (options.flavours < 1 || options.flavours > 4) {
      throw InputError("staggered quarks have 1 to 4 `flavours`, not {}", options.flavours);
    }
    return;
  }
  if (options.flavours != 2) {
    throw InputError("{} quarks have 2 `flavours`, not {}; for others use `action staggered`",
                     action.is_overlap() ? "overlap" : "Wilson", options.flavours);
  }
  constexpr std::size_t most_ratios = 16;
  if (options.hasenbusch.size() > most_ratios) {
    throw InputError("`hasenbusch` takes at most {} kappas; one or two are usual", most_ratios);
  }
  double lighter = action.kappa;
  for (const double kappa : options.hasenbusch) {
    if (!(kappa > 0 && kappa < lighter)) {
      throw InputError(
          "`hasenbusch` takes the kappas of ever heavier quarks, so {} must lie between 0 and {}",
          kappa, lighter);
    }
    lighter = kappa;
  }
}

ActionTerms make_quark_terms(QuarkContext& context, const HmcOptions& options) {
  ActionTerms terms;
  Action action = options.action;
  if (action.is_staggered()) {
    terms.push_back(make_staggered_term(context, action, options.flavours));
    return terms;
  }
  if (action.is_overlap()) {
    terms.push_back(make_overlap_term(context, action));
    return terms;
  }
  for (const double kappa : options.hasenbusch) {
    Action heavier = action;
    heavier.kappa = kappa;
    terms.push_back(make_wilson_term(context, action, heavier));
    action = heavier;
  }
  terms.push_back(make_wilson_term(context, action));
  return terms;
}

}  // namespace

void HmcOptions::validate() const {
  validate_quarks(*this);
  if (steps && *steps < 1) throw InputError("`steps` must be at least 1, not {}", *steps);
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
  double per_time = std::sqrt(std::sqrt(static_cast<double>(geometry.lattice_volume())));
  if (action.is_staggered()) {
    const double mass = std::max(action.mass, 1e-4);
    // Whatever the volume, longer steps let the lightest modes turn the integrator unstable.
    const double stable = 0.7 * flavours / std::sqrt(mass);
    per_time = std::max(per_time * std::pow(0.1 / std::min(mass, 0.1), 0.25), stable);
  }
  return static_cast<int>(std::ceil(length * per_time));
}

std::vector<TimeScale> make_time_scales(QuarkContext& context, const HmcOptions& options,
                                        int steps) {
  std::vector<TimeScale> scales(2);
  scales[0] = {steps, make_quark_terms(context, options)};
  scales[1].steps = options.gauge_steps;
  scales[1].terms.push_back(std::make_unique<GaugeTerm>(context.space, options.beta));
  if (options.action.is_overlap()) {
    // Its force is cheap beside the overlap one, and steep where a mode nears zero.
    scales[1].terms.push_back(make_topology_term(context, options.action, options.ghost_mu));
  }
  return scales;
}

}  // namespace wcg
