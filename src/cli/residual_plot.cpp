#include "cli/residual_plot.h"

#include <algorithm>

#include "cli/action_options.h"
#include "cli/plot_option.h"

namespace wcg::cli {

void ResidualPlot::declare(Options& options) {
  declare_plot_option(options, path_, "Draw the residual history, with corrections marked");
}

void ResidualPlot::add(const std::string& label, const std::vector<ResidualPoint>& history) {
  if (path_.empty() || history.empty()) return;
  const int colour = static_cast<int>(curves_.size());
  PlotSeries& curve = curves_.emplace_back(PlotSeries{label, PlotStyle::line, {}, colour});
  PlotSeries& marks = corrections_.emplace_back(PlotSeries{"", PlotStyle::rings, {}, colour});
  for (const ResidualPoint& entry : history) {
    const PlotPoint point{static_cast<double>(entry.iteration), entry.residual};
    curve.points.push_back(point);
    if (entry.corrected) marks.points.push_back(point);
  }
}

void ResidualPlot::add(const std::vector<Action>& actions, const MassSolutions& solutions) {
  add("multi-shift CG, lightest mass", solutions.total.history);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const SolveResult& result = solutions.each[i];
    add(quark_label(actions[i]) + (result.converged() ? "" : ", not converged"), result.history);
  }
}

ExitStatus ResidualPlot::save(const std::string& title, double tolerance) const {
  if (path_.empty()) return ExitStatus::done;
  double end = 1;
  for (const PlotSeries& curve : curves_) end = std::max(end, curve.points.back().x);

  PlotPanel panel{"", {"iteration"}, {"|b − M x| / |b|", true}, curves_};
  panel.series.push_back({"true residual (correction)", PlotStyle::rings, {}, plot_grey});
  panel.series.push_back(
      {"tolerance", PlotStyle::dashes, {{0, tolerance}, {end, tolerance}}, plot_grey});
  panel.series.insert(panel.series.end(), corrections_.begin(), corrections_.end());
  return save_or_log([&] { write_plot(path_, {title, {panel}}); });
}

}  // namespace wcg::cli
