#include "analysis/decay_constants.h"

#include <cmath>
#include <numeric>

namespace wcg {
namespace {

/// What turns a meson's amplitude into that of quark fields with the continuum's normalisation.
double field_factor(const Action& action) {
  // A staggered propagator holds four tastes.
  if (action.is_staggered()) return 0.5;
  if (action.is_domain_wall()) return 1;
  return action.is_overlap() ? 1 / (1 - action.mass / (2 * action.rho)) : 2 * action.kappa;
}

double mean_on(const FitRange& range, const std::vector<double>& values) {
  return std::accumulate(&values[range.first], &values[range.last] + 1, 0.0) / range.size();
}

/// `measured` is the PCAC mass, or the residual mass of domain walls.
double pion_decay_constant(const Action& action, double element, double mass, double measured) {
  if (action.takes_kappa())
    return 2 * std::hypot(measured, action.mu) * element / (mass * std::sinh(mass));
  return 2 * (action.mass + (action.is_domain_wall() ? measured : 0)) * element / (mass * mass);
}

}  // namespace

void require_decay_constants(const HadronSetup& setup, const Action& action) {
  const auto refuse = [](bool wrong, std::string_view need) {
    if (wrong) throw InputError("`decay_constants` need {}", need);
  };
  refuse(setup.sources.front().kind == Source::Kind::wall, "a point source or a stochastic wall");
  refuse(setup.smears_with_momentum(), "mesons at rest, without `smear_momentum`");
  refuse(action.is_anisotropic(), "an isotropic lattice");
  refuse(setup.source_steps != 0 && setup.source_steps != setup.sink_steps,
         "a local source, or a sink that is smeared like it");
  refuse(setup.sink_steps > 0 && action.is_staggered() && !setup.both_sinks,
         "a local sink; add `both_sinks`");
}

std::map<Channel, Estimate> decay_constants(const std::vector<HadronCorrelators>& ensemble,
                                            const HadronAnalysis& analysis, const Action& action,
                                            const HadronSetup& setup,
                                            const AnalysisOptions& options) {
  std::map<Channel, Estimate> constants;
  for (const Channel hadron : {Channel::pion, Channel::rho}) {
    const Channel local = setup.sink_steps > 0 ? with_local_sink(hadron) : hadron;
    // The vector current of the others is not this local one.
    const bool has_rho = !action.is_staggered() && action.mu == 0;
    if (!analysis.correlators.contains(local) || (hadron == Channel::rho && !has_rho)) continue;

    const HadronMass& fitted = analysis.masses.at(hadron);
    const int times = fitted.model.times;
    const Channel ratio = action.is_domain_wall() ? Channel::j5q : Channel::a4_pion;
    const bool has_ratio = analysis.quark_masses.contains(ratio);
    const FitRange plateau =
        has_ratio ? analysis.quark_masses.at(ratio).range : plateau_range(hadron, times, options);
    const auto derive = [&](const Sample& means) {
      const auto nth = [&](Index n) {
        return Correlator(means.begin() + n * times, means.begin() + (n + 1) * times);
      };
      const MassFit fit = fitted.refit(nth(0));
      // Each smeared end is made local by the ratio of the two sinks.
      Correlator ratios = nth(1);
      std::ranges::transform(ratios, means, ratios.begin(), std::divides<>());
      const double amplitude =
          fit.amplitude * std::pow(mean_on(plateau, ratios), setup.source_steps > 0 ? 2 : 1);
      const double element = field_factor(action) * std::sqrt(2 * fit.mass * amplitude);
      if (hadron == Channel::rho) return std::vector{element / fit.mass};
      const double measured =
          has_ratio ? mean_on(plateau, quark_masses_from(ratio, nth(2), nth(1))) : 0;
      return std::vector{pion_decay_constant(action, element, fit.mass, measured)};
    };
    std::vector channels{hadron, local};
    if (has_ratio) channels.push_back(ratio);
    constants[hadron] = jackknife(samples_of(ensemble, channels), derive, options.bin_size).front();
    constants[hadron].error *= fitted.error_factor;
  }
  return constants;
}

}  // namespace wcg
