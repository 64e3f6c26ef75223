#include "measure/hadron_setup.h"

#include <fmt/ranges.h>

#include "measure/mesons.h"

namespace wcg {
namespace {

void validate_sources(const std::vector<Source>& sources) {
  for (const Source& source : sources) {
    if (source.kind != Source::Kind::point && source.kind != Source::Kind::wall &&
        !source.is_stochastic_wall) {
      throw InputError(
          "correlators need a `source` point, point:x,y,z,t, wall:t, z2:t or z4:t, not '{}'",
          to_string(source));
    }
    if (source.kind != sources.front().kind) {
      throw InputError("the sources are averaged, so they must be of one kind, unlike {} and {}",
                       to_string(sources.front()), to_string(source));
    }
  }
}

}  // namespace

Wuppertal HadronSetup::smearing(int steps, const Action& action, double sign) const {
  const auto [x, y, z] = smearing_momentum;
  return {steps, alpha, {sign * x, sign * y, sign * z}, smearing_reach(action.spins())};
}

// Three quarks would need noise of cube roots, and would move with three times the
// momentum of a smearing or a boundary phase.
bool HadronSetup::has_nucleon(const Action& action) const {
  return !mesons_only && !action.is_staggered() && !sources.front().is_noise() &&
         !smears_with_momentum() && !action.has_phases();
}

std::vector<Momentum> HadronSetup::all_momenta() const {
  std::vector<Momentum> all{{}};
  for (const Momentum& momentum : momenta) {
    if (std::ranges::count(all, momentum) == 0) all.push_back(momentum);
  }
  return all;
}

std::vector<MesonLabel> HadronSetup::mesons(const Action& action) const {
  if (!pairs && !all_channels && momenta.empty()) return {};
  Names channels = all_channels ? gamma_names() : Names{"g5", "gx", "gy", "gz"};
  if (action.is_staggered()) channels = {"pion"};
  std::vector<MesonLabel> labels;
  for (const bool smeared : {true, false}) {
    if (smeared != (sink_steps > 0) && !both_sinks) continue;
    for (const std::string& channel : channels) {
      for (const Momentum& momentum : all_momenta()) labels.push_back({channel, momentum, smeared});
    }
  }
  return labels;
}

std::vector<QuarkPair> HadronSetup::quark_pairs(int quarks) const {
  std::vector<QuarkPair> all(quarks);
  for (int i = 0; i < quarks; ++i) {
    all[i] = {i, i};
    for (int j = i + 1; pairs && j < quarks; ++j) all.push_back({i, j});
  }
  return all;
}

void HadronSetup::validate(const std::vector<Action>& quarks) const {
  validate_sources(sources);
  const auto refuse = [](bool wrong, std::string_view why) {
    if (wrong) throw InputError("{}", why);
  };
  refuse(alpha <= 0, fmt::format("`smear_alpha` must be positive, not {}", alpha));
  refuse(both_sinks && sink_steps == 0, "`both_sinks` needs `smear_sink`");
  refuse(smears_with_momentum() && !smears(),
         "`smear_momentum` needs `smear_source` or `smear_sink`");
  refuse(!spatial_links.is_none() && !smears(),
         "`smear_spatial_links` is for the smearing of quarks, so it needs `smear_source` or "
         "`smear_sink`");
  refuse(pairs && quarks.size() < 2, "`pairs` needs several quarks, such as `kappa 0.13,0.14`");
  refuse(all_channels && quarks.front().is_staggered(),
         "`all_channels` is for quarks with four spins, not for staggered ones");
  refuse(all_momenta().size() > 1 && sources.front().kind != Source::Kind::point,
         "a wall makes only mesons at rest; `momentum` needs a point source, or use `theta`");
  refuse(precision == Precision::half, "`measure_precision` is single or double");
}

void HadronSetup::require_inside(const Geometry& geometry) const {
  for (const Source& source : sources) source.require_inside(geometry);
  const auto require_in_zone = [&](const auto& momentum) {
    for (int i = 0; i < time_direction; ++i) {
      if (std::abs(momentum[i]) <= geometry.lattice()[i] / 2.0) continue;
      throw InputError(
          "the momentum {} lies beyond the {} lattice; it counts in units of 2 pi / L, from -L/2 "
          "to "
          "L/2",
          fmt::join(momentum, ","), to_string(geometry.lattice()));
    }
  };
  std::ranges::for_each(momenta, require_in_zone);
  require_in_zone(smearing_momentum);
}

std::string to_string(const HadronSetup& setup) {
  Names places;
  for (const Source& source : setup.sources) places.push_back(to_string(source));
  std::string text = join(places, " ");
  if (setup.sources.front().is_noise()) text += fmt::format(", seed {}", setup.seed);
  if (setup.gauge.condition != GaugeCondition::none)
    text += fmt::format(", in {} gauge to {}", name(setup.gauge.condition), setup.gauge.tolerance);
  if (setup.smears()) {
    text += fmt::format(", smeared {} times at the source and {} at the sink, alpha {}",
                        setup.source_steps, setup.sink_steps, setup.alpha);
  }
  if (setup.smears_with_momentum())
    text += fmt::format(", with momentum {}", fmt::join(setup.smearing_momentum, ","));
  if (!setup.spatial_links.is_none())
    text += fmt::format(", along {} links", to_string(setup.spatial_links));
  if (setup.precision != Precision::double_) text += ", contracted in single precision";
  return text;
}

}  // namespace wcg
