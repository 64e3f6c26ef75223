#include "cli/chain_command.h"

#include "cli/estimate_text.h"
#include "cli/grid_option.h"
#include "cli/interrupt.h"
#include "cli/plot.h"
#include "cli/plot_option.h"
#include "core/atomic_file.h"
#include "core/log.h"
#include "core/memory.h"
#include "measure/time_series.h"

namespace wcg::cli {
namespace {

/// Reports the mean of the values that count, and returns it.
Estimate report_binned_mean(Report& report, const std::string& observable,
                            std::span<const double> values) {
  Estimate mean{NAN, NAN};
  const double time = autocorrelation_time(values);
  const Binning binning = choose_binning(values.size(), time);
  if (!values.empty()) {
    mean = jackknife_mean(values, binning.size);
    report.row(observable, "{}  (bins of {}, autocorrelation time {:.1f})", with_error(mean),
               binning.size, time);
    if (!binning.sufficient)
      log::warning("the run is too short to trust the {}'s error", observable);
  }
  report.json().update({{observable, mean.value},
                        {observable + "_error", mean.error},
                        {observable + "_autocorrelation_time", time},
                        {observable + "_history", std::vector(values.begin(), values.end())}});
  return mean;
}

/// The steps from `first` on, thinned out to what a plot can show.
std::vector<PlotPoint> history_points(std::span<const double> history, Index first) {
  const Index stride = 1 + (std::ssize(history) - first) / 2000;
  std::vector<PlotPoint> points;
  for (Index i = first; i < std::ssize(history); i += stride) {
    points.push_back({static_cast<double>(i + 1), history[i]});
  }
  return points;
}

}  // namespace

void ChainCommand::declare(Options& options) {
  options.value("--lattice", "XxYxZxT",
                fmt::format("The lattice (default: {})", to_string(lattice_)),
                [this](const std::string& given) { lattice_ = parse_extents(given); });
  declare_grid_option(options, split_);
  options.choice("--start", run_.start, "From unit links or from random ones (default: cold)");
  options.integer(
      "--thermalize", run_.thermalize, 0,
      fmt::format("The first {}, which do not count (default: {})", steps_, run_.thermalize));
  options.integer("--" + steps_, run_.steps, 1,
                  fmt::format("Those that count, in all (default: {})", run_.steps));
  options.text("--output", "FILE", run_.output,
               "Save the last field here; with --save-every, the pattern of the names");
  options.integer("--save-every", run_.save_every, 0,
                  fmt::format("Save a numbered field every N {} that count", steps_));
  options.choice("--format", run_.format, "Of saved fields (default: by extension, or else ildg)");
  options.flag("--resume", run_.resume, "Continue the run of this --output from its checkpoint");
  options.flag("--overwrite", run_.overwrite, "Replace another run's files");
  declare_plot_option(options, plot_, "Plot the history");
}

Geometry ChainCommand::geometry() const {
  const Geometry geometry = split_.block_of(lattice_);
  constexpr double copies = 3;
  require_host_bytes(copies * GaugeField::bytes_per_site * static_cast<double>(geometry.volume()),
                     fmt::format("a chain of {} fields", to_string(lattice_)));
  return geometry;
}

void ChainCommand::run(Report& report, update::MarkovChain& chain, std::uint64_t seed,
                       const std::string& title) {
  run_.seed = seed;
  const Interrupt interrupt;
  update::ChainRun chain_run(chain, split_.block_of(lattice_), run_);
  // The plot may lie in a folder that the run has only just made.
  if (!plot_.empty()) require_writable(plot_, split_.ranks);
  const update::RunResult result = chain_run.run(Interrupt::requested);

  const Index done = std::ssize(result.history.front());
  const Index skipped = std::min(done, run_.thermalize);
  const double seconds_each = result.seconds / static_cast<double>(result.steps_taken);
  report.row(steps_, "{} after {} to thermalize{}", done - skipped, skipped,
             result.steps_taken > 0 ? fmt::format(", {:.3g} ms each", 1e3 * seconds_each) : "");
  report.json().update({{"thermalize", skipped},
                        {steps_, done - skipped},
                        {"interrupted", result.interrupted},
                        {"seconds_per_step", seconds_each}});

  Plot plot{fmt::format("{}, {}", title, to_string(lattice_))};
  const Names observables = chain.observables();
  for (std::size_t i = 0; i < observables.size(); ++i) {
    const std::span<const double> history = result.history[i];
    const Estimate mean = report_binned_mean(report, observables[i], history.subspan(skipped));
    const double error = std::isnan(mean.error) ? 0 : mean.error;
    const PlotSeries level{"mean " + with_error(mean),
                           PlotStyle::band,
                           {{static_cast<double>(skipped + 1), mean.value, error},
                            {static_cast<double>(done), mean.value, error}}};
    plot.panels.push_back({"Thermalization",
                           {steps_},
                           {observables[i]},
                           {{"", PlotStyle::line, history_points(history.first(skipped), 0)}}});
    plot.panels.push_back({"Measurement",
                           {steps_},
                           {observables[i]},
                           {{"", PlotStyle::line, history_points(history, skipped)}, level}});
  }
  report_files(report, result);
  if (!plot_.empty()) write_plot(plot_, plot);
}

void ChainCommand::report_files(Report& report, const update::RunResult& result) const {
  const std::vector<std::string>& saved = result.saved;
  report.json()["files"] = saved;
  if (saved.size() == 1) report.row("saved", "{}", saved.front());
  if (saved.size() > 1) {
    report.row("saved", "{} fields, {} to {}", saved.size(), saved.front(), saved.back());
  }
  if (!result.checkpoint.empty()) {
    report.json()["checkpoint"] = result.checkpoint;
    report.row("checkpoint", "{}", result.checkpoint);
  }
  if (result.interrupted) {
    const std::string output =
        result.chosen_output.empty() ? "" : " --output " + result.chosen_output;
    report.row("interrupted", "{} {} short{}", run_.end() - std::ssize(result.history.front()),
               steps_,
               result.checkpoint.empty()
                   ? ""
                   : fmt::format("; add --resume{} to the same command to go on", output));
  }
}

}  // namespace wcg::cli
