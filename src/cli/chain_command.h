#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "cli/report.h"
#include "lattice/split.h"
#include "update/chain_run.h"

namespace wcg::cli {

/// What all commands that run a Markov chain of gauge fields share: the options, the run itself
/// with Ctrl-C, the binned means and the plot.
class ChainCommand {
 public:
  /// `steps` is the plural of what a step is called, such as "sweeps", and names an option too.
  explicit ChainCommand(std::string steps) : steps_(std::move(steps)) {}

  void declare(Options& options);

  /// Throws a ResourceError if the host has no room to save fields of that size.
  Geometry geometry() const;
  void run(Report& report, update::MarkovChain& chain, std::uint64_t seed,
           const std::string& title);

 private:
  void report_files(Report& report, const update::RunResult& result) const;

  std::string steps_;
  Extents lattice_{16, 16, 16, 32};
  Split split_;
  update::RunOptions run_;
  std::string plot_;
};

}  // namespace wcg::cli
