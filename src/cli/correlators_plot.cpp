#include <algorithm>
#include <cmath>

#include "cli/correlators_report.h"

namespace wcg::cli {
namespace {

/// Sets the channels a little apart, so that their error bars do not hide each other.
double channel_offset(Channel channel) { return 0.08 * static_cast<int>(channel); }

/// Masses that are mostly noise are left out, since they would hide the others.
Estimate unless_noise(Estimate mass) {
  if (mass.error > std::abs(mass.value) / 2) mass.value = std::nan("");
  return mass;
}

PlotPanel correlator_panel(const QuarkResults& quark) {
  PlotPanel panel{to_string(quark.action), {"t"}, {"|C(t)|", true}};
  bool any_negative = false;
  for (const auto& [channel, hadron] : quark.analysis.masses) {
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

PlotPanel mass_panel(const QuarkResults& quark) {
  const HadronAnalysis& analysis = quark.analysis;
  PlotPanel panel{"Effective masses", {"t"}, {"mass in lattice units"}};
  for (const auto& [channel, hadron] : analysis.masses) {
    // Between the two slices that it comes from.
    const double middle = hadron.model.has_partner() ? 1 : 0.5;
    std::vector<Estimate> effective = hadron.effective;
    std::ranges::transform(effective, effective.begin(), unless_noise);
    add_plateau(panel, name(channel), static_cast<int>(channel), middle + channel_offset(channel),
                effective, hadron.range, unless_noise(hadron.mass));
  }
  if (analysis.pcac) {
    // The source's own slice, and those beside it, hold contact terms.
    std::vector<Estimate> by_time = analysis.pcac->by_time;
    by_time[0].value = by_time[1].value = by_time.back().value = std::nan("");
    add_plateau(panel, "PCAC", static_cast<int>(Channel::a4_pion), 0, by_time, analysis.pcac->range,
                analysis.pcac->mass);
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

}  // namespace

Plot correlators_plot(const std::string& title, const std::vector<QuarkResults>& quarks) {
  Plot plot{title};
  for (const QuarkResults& quark : quarks) {
    plot.panels.insert(plot.panels.end(), {correlator_panel(quark), mass_panel(quark)});
  }
  return plot;
}

}  // namespace wcg::cli
