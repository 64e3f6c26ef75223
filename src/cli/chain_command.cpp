#include "cli/chain_command.h"

#include "analysis/time_series.h"
#include "cli/estimate_text.h"
#include "cli/flags.h"
#include "cli/interrupt.h"
#include "cli/plot_option.h"
#include "core/log.h"
#include "core/memory.h"
#include "lattice/gauge_observables.h"

namespace wcg::cli {
namespace {

/// Reports the mean of the values that count, and returns it. An observable whose error cannot be
/// trusted is added to `doubtful`.
Estimate report_binned_mean(Report& report, const std::string& observable,
                            std::span<const double> history, Names& doubtful) {
  // A resumed run may measure more than its earlier part did.
  std::vector<double> values;
  std::ranges::remove_copy_if(history, std::back_inserter(values),
                              [](double x) { return std::isnan(x); });
  Estimate mean{NAN, NAN};
  const double time = autocorrelation_time(values);
  const Binning binning = choose_binning(values.size(), time);
  if (!values.empty()) {
    mean = jackknife_mean(values, binning.size);
    report.row(observable, "{}  (bins of {}, autocorrelation time {:.1f})", with_error(mean),
               binning.size, time);
    if (!binning.sufficient) doubtful.push_back(observable);
  }
  report.json().update({{observable, mean.value},
                        {observable + "_error", mean.error},
                        {observable + "_autocorrelation_time", time},
                        {observable + "_history", std::vector(history.begin(), history.end())}});
  return mean;
}

std::string duration_text(double seconds) {
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", 1e3 * seconds)
                          : fmt::format("{:.2f} s", seconds);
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

GaugeField load_su3_field(const GaugeOptions& options, const std::string& action) {
  const LoadedGauge loaded = options.load();
  if (!loaded.action.empty() && loaded.action != action)
    log::warning("'{}' was made with another action, so this run must thermalize anew: {}",
                 options.gauge, loaded.action);
  GaugeField field = *loaded.field;
  if (has_open_boundary(field)) {
    throw InputError(
        "a chain has periodic links, and '{}' has open boundaries; give another --gauge, or drop "
        "it",
        options.gauge);
  }
  constexpr double single_precision_defect = 1e-4;
  const double defect = std::max(unitarity_defect(field), third_row_defect(field));
  if (!(defect <= single_precision_defect)) {
    throw InputError(
        "a chain starts from SU(3) links, and those of '{}' are off by {:.2g}; give another "
        "--gauge, or drop it",
        options.gauge, defect);
  }
  return field;
}

}  // namespace

void ChainCommand::declare(Options& options) {
  options.choice("--gauge-action", gauge_action_,
                 "Plaquettes, or with rectangles and c0 = 1 - 8 c1 (default: wilson)");
  options.choice("--start", run_.start, "From unit links or from random ones (default: cold)");
  options.text("--gauge", "unit|random|FILE", start_.gauge, "The same, or from a gauge file");
  start_.declare_reading(options);
  options.integer(
      "--thermalize", run_.thermalize, 0,
      fmt::format("The first {}, which do not count (default: {})", style_.steps, run_.thermalize));
  options.integer("--" + style_.steps, run_.steps, 1,
                  fmt::format("Those that count, in all (default: {})", run_.steps));
  options.text("--output", "FILE", run_.output,
               "Save the last field here; with --save-every, the pattern of the names");
  options.integer("--save-every", run_.save_every, 0,
                  fmt::format("Save a numbered field every N {} that count", style_.steps));
  options.choice("--format", run_.format, "Of saved fields (default: by extension, or else ildg)");
  options.flag("--resume", run_.resume, "Continue the run of this --output from its checkpoint");
  outputs_.declare(options);
  options.reword("--overwrite", "Replace another run's files");
  options.value("--csv", "FILE.csv",
                fmt::format("Log each {}{}", style_.step,
                            style_.always_logs ? " (default: beside --output)" : ""),
                [this](const std::string& given) {
                  if (!lower_case(given).ends_with(".csv")) {
                    throw InputError("--csv takes a name that ends in .csv, not '{}'", given);
                  }
                  run_.log = given;
                });
  declare_plot_option(options, plot_, "Plot the history");
}

Geometry ChainCommand::geometry() const {
  const Geometry geometry = start_.geometry();
  constexpr double copies = 3;
  require_host_bytes(copies * GaugeField::bytes_per_site * static_cast<double>(geometry.volume()),
                     fmt::format("a chain of {} fields", to_string(geometry.lattice())));
  // Shaders and TEA number the sites in 32 bits, and would give two of them the same random
  // numbers.
  if (geometry.lattice_volume() > Index{1} << 32) {
    throw InputError("a chain can have at most 2^32 sites; use a smaller --lattice");
  }
  return geometry;
}

ExitStatus ChainCommand::run(Report& report, MarkovChain& chain, std::uint64_t seed,
                             const std::string& title) {
  report.row("ensemble", "{}", chain.action());
  report.json()["gauge_action"] = name(gauge_action_);
  run_.seed = seed;
  run_.step_name = style_.step;
  run_.always_log = style_.always_logs;
  if (start_.gauge == "random") run_.start = Start::hot;
  if (start_.is_file()) {
    if (run_.start == Start::hot) throw InputError("give --start hot or --gauge, not both");
    run_.start_file = start_.gauge;
    run_.load_start = [this, action = chain.action()] { return load_su3_field(start_, action); };
  }
  run_.overwrite = outputs_.overwrite();
  // The run guards its own files, whose names follow from --output.
  Outputs::require_distinct({{"--output", run_.output}, {"--plot", plot_}, {"--csv", run_.log}});
  outputs_.check(start_.inputs(), {{"--plot", plot_}});
  const Geometry block = start_.geometry();
  const Interrupt interrupt;
  chain.abandon_step_if([ranks = block.ranks()] { return ranks.any(Interrupt::requested()); });
  ChainRun chain_run(chain, block, run_);
  const RunResult result = chain_run.run(Interrupt::requested);
  if (!result.failure.empty()) log::error("{}", result.failure);
  if (!result.write_failure.empty()) log::error("{}", result.write_failure);

  const Plot plot =
      report_history(report, result, fmt::format("{}, {}", title, to_string(block.lattice())));
  report_files(report, result);
  const ExitStatus plotted = save_or_log([&] {
    if (!plot_.empty()) write_plot(plot_, plot);
  });
  if (!result.write_failure.empty()) return ExitStatus::bad_input;
  return result.failure.empty() ? plotted : ExitStatus::failed;
}

Plot ChainCommand::report_history(Report& report, const RunResult& result,
                                  const std::string& title) const {
  const Index done = std::ssize(result.history.front());
  const Index skipped = std::min(done, run_.thermalize);
  const double seconds_each = result.seconds / static_cast<double>(result.steps_taken);
  report.row(style_.steps, "{} after {} to thermalize{}", done - skipped, skipped,
             result.steps_taken > 0 ? fmt::format(", {} each", duration_text(seconds_each)) : "");
  report.json().update({{"thermalize", skipped},
                        {style_.steps, done - skipped},
                        {"interrupted", result.interrupted},
                        {"seconds_per_step", seconds_each}});

  const Names& observables = result.observables;
  Plot plot{title};
  Names doubtful;
  for (std::size_t i = 0; i < observables.size(); ++i) {
    const std::span<const double> history = result.history[i];
    const Estimate mean =
        report_binned_mean(report, observables[i], history.subspan(skipped), doubtful);
    if (std::ranges::count(style_.plotted, observables[i]) == 0) continue;
    const double error = std::isnan(mean.error) ? 0 : mean.error;
    const PlotSeries level{"mean " + with_error(mean),
                           PlotStyle::band,
                           {{static_cast<double>(skipped + 1), mean.value, error},
                            {static_cast<double>(done), mean.value, error}}};
    plot.panels.push_back({"Thermalization",
                           {style_.steps},
                           {observables[i]},
                           {{"", PlotStyle::line, history_points(history.first(skipped), 0)}}});
    plot.panels.push_back({"Measurement",
                           {style_.steps},
                           {observables[i]},
                           {{"", PlotStyle::line, history_points(history, skipped)}}});
    if (done > skipped) plot.panels.back().series.push_back(level);
  }
  if (!doubtful.empty()) {
    log::warning("the run is too short to trust the error of: {}", join(doubtful, ", "));
  }
  return plot;
}

void ChainCommand::report_files(Report& report, const RunResult& result) const {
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
  if (!result.log.empty()) {
    report.json()["csv"] = result.log;
    report.row("log", "{}", result.log);
  }
  if (!result.failure.empty()) report.json()["failure"] = with_flags(result.failure);
  if (result.interrupted || !result.failure.empty()) {
    const std::string output =
        result.chosen_output.empty() ? "" : " --output " + result.chosen_output;
    report.row(result.interrupted ? "interrupted" : "failed", "{} {} short{}",
               run_.end() - std::ssize(result.history.front()), style_.steps,
               result.checkpoint.empty()
                   ? ""
                   : fmt::format("; {}add --resume{} to the same command to go on",
                                 result.interrupted ? "" : "mend the cause and ", output));
  }
}

}  // namespace wcg::cli
