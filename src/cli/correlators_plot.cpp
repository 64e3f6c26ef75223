#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/estimate_text.h"

namespace wcg::cli {
namespace {

/// Sets the channels a little apart, so that their error bars do not hide each other.
double channel_offset(Channel channel) { return 0.08 * static_cast<int>(channel); }

PlotPanel correlator_panel(const PairResults& quark) {
  PlotPanel panel{to_string(quark.action), {"t"}, {"|C(t)|", true}};
  bool any_negative = false;
  for (const auto& [channel, hadron] : quark.analysis.masses) {
    if (channel != hadron_of(channel)) continue;
    const int colour = static_cast<int>(channel);
    const std::vector<Estimate>& mean = quark.analysis.correlators.at(channel);
    const int times = static_cast<int>(mean.size());
    PlotSeries fit{"", PlotStyle::line, {}, colour};
    PlotSeries positive{name(channel), PlotStyle::dots, {}, colour};
    PlotSeries negative{"", PlotStyle::rings, {}, colour};
    for (int t = 0; t < times; ++t) {
      const double x = t + channel_offset(channel);
      const auto [value, error] = mean[t];
      (value < 0 ? negative : positive).points.push_back({x, std::abs(value), error});
      if (t < hadron.range.first || t > hadron.range.last) continue;
      fit.points.push_back({x, std::abs(fitted_value(hadron.fit, hadron.model, t))});
    }
    any_negative = any_negative || !negative.points.empty();
    panel.series.insert(panel.series.end(), {fit, positive, negative});
  }
  if (any_negative) panel.series.push_back({"negative", PlotStyle::rings, {}, plot_grey});
  panel.series.push_back({"fit", PlotStyle::line, {}, plot_grey});
  return panel;
}

/// Points at t + `shift`, and the fitted mass as a band over its range.
void add_plateau(PlotPanel& panel, const std::string& label, int colour, double shift,
                 const std::vector<Estimate>& by_time, const FitRange& range,
                 const Estimate& mass) {
  const auto end = [&](int t) { return PlotPoint{static_cast<double>(t), mass.value, mass.error}; };
  panel.series.push_back({"", PlotStyle::band, {end(range.first), end(range.last)}, colour});
  PlotSeries& dots = panel.series.emplace_back(PlotSeries{label, PlotStyle::dots, {}, colour});
  for (std::size_t t = 0; t < by_time.size(); ++t) {
    dots.points.push_back({static_cast<double>(t) + shift, by_time[t].value, by_time[t].error});
  }
}

PlotPanel mass_panel(const PairResults& quark) {
  const HadronAnalysis& analysis = quark.analysis;
  PlotPanel panel{"Effective masses", {"t"}, {"mass in lattice units"}};
  for (const auto& [channel, hadron] : analysis.masses) {
    if (channel != hadron_of(channel)) continue;
    // Between the two slices that it comes from.
    const double middle = hadron.model.has_partner() ? 1 : 0.5;
    std::vector<Estimate> effective = hadron.effective;
    std::ranges::transform(effective, effective.begin(), unless_noise);
    add_plateau(panel, name(channel), static_cast<int>(channel), middle + channel_offset(channel),
                effective, hadron.range, unless_noise(hadron.mass));
  }
  for (const auto& [channel, ratio] : analysis.quark_masses) {
    // The source's own slice, and those beside it, hold contact terms.
    std::vector<Estimate> by_time = ratio.by_time;
    by_time[0].value = by_time[1].value = by_time.back().value = std::nan("");
    add_plateau(panel, channel == Channel::j5q ? "residual" : "PCAC", static_cast<int>(channel), 0,
                by_time, ratio.range, ratio.mass);
  }

  // A few wild error bars should not flatten the rest.
  double least = 0;
  double most = 0;
  for (const PlotSeries& series : panel.series) {
    for (const PlotPoint& point : series.points) {
      least = std::fmin(least, 1.15 * point.y);
      most = std::fmax(most, 1.15 * point.y);
    }
  }
  panel.y.least = least;
  if (most > least) panel.y.most = most;
  panel.series.push_back({"fit", PlotStyle::band, {}, plot_grey});
  return panel;
}

/// Of a meson, to which the phases of its two quarks add.
double squared_momentum(const PairResults& results, const Momentum& momentum,
                        const Extents& lattice) {
  double square = 0;
  for (int i = 0; i < time_direction; ++i) {
    const double half_turns =
        2 * momentum[i] + results.action.theta[i] - results.antiquark.theta[i];
    square += std::pow(std::numbers::pi * half_turns / lattice[i], 2);
  }
  return square;
}

PlotPanel dispersion_panel(const std::vector<PairResults>& pairs, const Extents& lattice) {
  PlotPanel panel{"Dispersion relation of the pion", {"p^2 in lattice units"}, {"E^2"}};
  int colour = 0;
  for (const PairResults& results : pairs) {
    PlotSeries dots{quark_label(results.action), PlotStyle::dots, {}, colour};
    if (!results.pair.is_one_flavour()) dots.label += " with " + quark_label(results.antiquark);
    for (const MesonAnalysis& meson : results.mesons) {
      if (!meson.label.is_pion() ||
          meson.label.smeared_sink != results.mesons[0].label.smeared_sink)
        continue;
      const auto [energy, error] = unless_noise(meson.energy.mass);
      dots.points.push_back({squared_momentum(results, meson.label.momentum, lattice),
                             energy * energy, 2 * energy * error});
    }
    if (dots.points.empty()) continue;
    // In units of the temporal spacing, light is slower by the anisotropy.
    const double slope = 1 / std::pow(results.action.xi0, 2);
    const PlotPoint slowest = std::ranges::min(dots.points, {}, &PlotPoint::x);
    const double most = std::ranges::max(dots.points, {}, &PlotPoint::x).x;
    const auto continuum = [&](double x) {
      return PlotPoint{x, slowest.y + slope * (x - slowest.x)};
    };
    panel.series.push_back({"", PlotStyle::dashes, {continuum(0), continuum(most)}, colour++});
    panel.series.push_back(dots);
  }
  panel.series.push_back({"continuum", PlotStyle::dashes, {}, plot_grey});
  return panel;
}

}  // namespace

Plot correlators_plot(const std::string& title, const std::vector<PairResults>& pairs,
                      const Extents& lattice) {
  Plot plot{title};
  bool has_motion = false;
  for (const PairResults& results : pairs) {
    if (results.pair.is_one_flavour())
      plot.panels.insert(plot.panels.end(), {correlator_panel(results), mass_panel(results)});
    for (const MesonAnalysis& meson : results.mesons)
      has_motion = has_motion || squared_momentum(results, meson.label.momentum, lattice) > 0;
  }
  if (has_motion) plot.panels.push_back(dispersion_panel(pairs, lattice));
  return plot;
}

}  // namespace wcg::cli
