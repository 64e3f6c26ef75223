#pragma once

#include <string>
#include <vector>

#include "analysis/members.h"
#include "lattice/action.h"
#include "measure/hadrons.h"

namespace wcg::cli {

struct FileHadrons {
  std::string file;
  /// For people.
  std::string gauge;
  Hadrons hadrons;
  /// Whether an earlier run measured it.
  bool reused;
};

/// What came of one gauge file.
struct FileOutcome {
  /// Zeros if the header could not be read.
  Extents lattice{};
  /// Why the file is of no use; empty if it is.
  std::string problem{};
  /// Whether the options are at fault, so that no other file of this lattice would do better.
  bool options_at_fault = false;
  std::string fingerprint{};
  EnsembleMember member{};
  bool open = false;
  /// In the order of HadronSetup::quark_pairs().
  std::vector<FileHadrons> pairs{};
  bool propagator_lost = false;
};

void log_outcome(const FileHadrons& result, const Action& action, bool one_of_many);

/// Every rank's outcome, in their order.
std::vector<FileOutcome> gather_outcomes(const FileOutcome& own, const Communicator& ranks);

}  // namespace wcg::cli
