#include "cli/flow_report.h"

#include "cli/ensemble_report.h"
#include "cli/estimate_text.h"

namespace wcg::cli {
namespace {

Json flow_json(const FlowSummary& summary, bool with_errors) {
  Json json;
  const auto add_curve = [&](const std::string& key, const std::vector<Estimate>& curve) {
    for (const Estimate& point : curve) {
      json[key].push_back(point.value);
      if (with_errors) json[key + "_error"].push_back(point.error);
    }
  };
  const auto add_scale = [&](const std::string& key, const Estimate& scale) {
    json[key] = scale.value;
    if (with_errors) json[key + "_error"] = scale.error;
  };
  add_curve("energy_plaquette", summary.energy_plaquette);
  add_curve("energy_clover", summary.energy_clover);
  add_curve("charge", summary.charge);
  add_scale("t0", summary.t0);
  add_scale("w0", summary.w0);
  add_scale("t0_plaquette", summary.t0_plaquette);
  add_scale("w0_plaquette", summary.w0_plaquette);
  return json;
}

std::string scale_text(const Estimate& scale) {
  return std::isnan(scale.value) ? "not reached" : with_error(scale);
}

Estimate times_t2(double t, const Estimate& energy) {
  return {t * t * energy.value, t * t * energy.error};
}

PlotSeries t2_energy_series(const std::string& label, const std::vector<double>& times,
                            const std::vector<Estimate>& energies) {
  PlotSeries series{label, std::isnan(energies[0].error) ? PlotStyle::line : PlotStyle::band};
  for (std::size_t i = 0; i < times.size(); ++i) {
    const Estimate y = times_t2(times[i], energies[i]);
    series.points.push_back({times[i], y.value, std::isnan(y.error) ? 0 : y.error});
  }
  return series;
}

}  // namespace

FlowSummary summarize_in_chain_order(const FlowResults& results, BinSize bin_size) {
  std::vector<std::vector<FlowObservables>> ordered;
  for (const std::size_t i : chain_order(results.members)) ordered.push_back(results.flows[i]);
  return summarize(results.times, ordered, bin_size);
}

void report_flow(Report& report, const FlowResults& results) {
  const std::vector<double>& times = results.times;
  const FlowSummary& summary = results.summary;
  const bool several = results.members.size() > 1;
  report.json()["t"] = times;
  report.json().update(flow_json(summary, several));
  for (std::size_t i = 0; several && i < results.members.size(); ++i) {
    Json file{{"file", results.members[i].file}};
    file.update(flow_json(summarize(times, {&results.flows[i], 1}), false));
    report.json()["files"].push_back(file);
  }

  if (several) report.json()["autocorrelation_time"] = summary.autocorrelation_time;
  report.row("configurations", "{}{}",
             several ? std::to_string(results.members.size()) : results.members[0].file,
             autocorrelation_text(summary.autocorrelation_time));
  if (results.open)
    report.row("boundary", "open; the energies are those of the middle half in time");
  report.line("\n{:>7} {:>16} {:>16} {:>16} {:>16}", "t", "E plaquette", "E clover", "t^2 E clover",
              "charge");
  const std::size_t stride = std::max<std::size_t>((times.size() - 1) / 10, 1);
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (i % stride != 0 && i + 1 < times.size()) continue;
    report.line("{:>7.4g} {:>16} {:>16} {:>16} {:>16}", times[i],
                with_error(summary.energy_plaquette[i]), with_error(summary.energy_clover[i]),
                with_error(times_t2(times[i], summary.energy_clover[i])),
                with_error(summary.charge[i]));
  }
  report.line("");
  report.row("t0", "{}  (by plaquettes: {})", scale_text(summary.t0),
             scale_text(summary.t0_plaquette));
  report.row("w0", "{}  (by plaquettes: {})", scale_text(summary.w0),
             scale_text(summary.w0_plaquette));
  if (std::isnan(summary.t0.value) || std::isnan(summary.w0.value)) {
    report.line("A scale that is not reached needs a longer --time, or a larger lattice.");
  }
}

Plot flow_plot(const FlowResults& results, GaugeAction action) {
  const std::vector<double>& times = results.times;
  const FlowSummary& summary = results.summary;
  const double level = flow_scale_level;
  const PlotPanel energy{"Energy density, t0 " + scale_text(summary.t0),
                         {"flow time t"},
                         {"t² E"},
                         {t2_energy_series("clover", times, summary.energy_clover),
                          t2_energy_series("plaquette", times, summary.energy_plaquette),
                          {"", PlotStyle::dashes, {{0, level}, {times.back(), level}}, plot_grey}}};
  PlotPanel charge{"Topological charge of each field", {"flow time t"}, {"Q"}};
  for (const std::vector<FlowObservables>& flow : results.flows) {
    PlotSeries& series = charge.series.emplace_back(PlotSeries{.colour = 0});
    for (std::size_t i = 0; i < times.size(); ++i)
      series.points.push_back({times[i], flow[i].charge});
  }
  return {action == GaugeAction::wilson ? "Wilson flow" : "Flow of the " + name(action) + " action",
          {energy, charge}};
}

}  // namespace wcg::cli
