#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/outputs.h"
#include "cli/plot/plot.h"
#include "fermion/multi_mass.h"

namespace wcg::cli {

/// The --plot option of commands that solve: the residual against the iteration.
class ResidualPlot {
 public:
  void declare(Options& options);
  Output output() const { return {"--plot", path_}; }

  void add(const std::string& label, const std::vector<ResidualPoint>& history);
  /// What the masses shared, then what each needed of its own.
  void add(const std::vector<Action>& actions, const MassSolutions& solutions);

  /// Writes the plot, if one was asked for. A failure is logged.
  ExitStatus save(const std::string& title, double tolerance) const;

 private:
  std::string path_;
  std::vector<PlotSeries> curves_;
  std::vector<PlotSeries> corrections_;
};

}  // namespace wcg::cli
