#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/outputs.h"
#include "cli/plot/plot.h"
#include "ensemble/chain_run.h"

namespace wcg::cli {

struct ChainStyle {
  /// What a step is called, and the plural, which names an option too.
  std::string step;
  std::string steps;
  /// The observables that --plot shows, of those that the chain has.
  Names plotted;
  /// Whether a run that saves writes a CSV file unasked.
  bool always_logs = false;
};

/// What all commands that run a Markov chain of gauge fields share: the options, the run itself
/// with Ctrl-C, the binned means and the plot.
class ChainCommand {
 public:
  explicit ChainCommand(ChainStyle style) : style_(std::move(style)) {}

  void declare(Options& options);

  GaugeAction gauge_action() const { return gauge_action_; }
  /// Gives the ranks' blocks the ghosts for the gauge action and for quarks of that reach; before
  /// geometry().
  void make_room_for(int steps) { start_.make_room_for(std::max(steps, reach_of(gauge_action_))); }
  /// Throws a ResourceError if the host has no room to save fields of that size.
  Geometry geometry() const;
  Index thermalization() const { return run_.thermalize; }
  ExitStatus run(Report& report, MarkovChain& chain, std::uint64_t seed, const std::string& title);

 private:
  /// Returns what --plot shows.
  Plot report_history(Report& report, const RunResult& result, const std::string& title) const;
  void report_files(Report& report, const RunResult& result) const;

  ChainStyle style_;
  /// Its field is "unit" unless --gauge names another.
  GaugeOptions start_{.gauge = "unit"};
  GaugeAction gauge_action_ = GaugeAction::wilson;
  RunOptions run_;
  std::string plot_;
  Outputs outputs_;
};

}  // namespace wcg::cli
