#pragma once

#include "analysis/hadron_analysis.h"
#include "cli/gauge_options.h"
#include "fermion/solve_options.h"
#include "io/quark_file.h"
#include "solvers/solver.h"

namespace wcg::cli {

/// What `wilsoncg correlators` is asked to do.
struct CorrelatorJob {
  /// Files, or "random" or "unit".
  std::vector<std::string> files;
  /// How to load each of them.
  GaugeOptions gauge;
  std::vector<Action> actions;
  HadronSetup setup;
  AnalysisOptions analysis;
  bool decay_constants = false;
  SolveOptions solve;
  Goal goal;
  /// Empty for none.
  std::string store_folder;
  std::string propagator_pattern;
  std::optional<io::NpyLayout> npy_layout;
  bool overwrite = false;
  /// The ranks that take whole files in turn. Otherwise `gauge` splits each lattice.
  Communicator file_takers{};
};

}  // namespace wcg::cli
