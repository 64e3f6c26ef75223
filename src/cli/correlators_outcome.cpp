#include "cli/correlators_outcome.h"

#include <nlohmann/json.hpp>

#include "cli/action_options.h"
#include "core/log.h"

// Outcomes travel as MessagePack, which unlike JSON text keeps NaNs and any file name.
namespace wcg {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EnsembleMember, file, plaquette, sites)
}  // namespace wcg

namespace wcg::cli {
namespace {

/// Such as "3, 7-12".
std::string list_runs(const std::vector<int>& sorted) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = ++last) {
    while (last + 1 < sorted.size() && sorted[last + 1] == sorted[last] + 1) ++last;
    runs.push_back(last == first ? std::to_string(sorted[first])
                                 : fmt::format("{}-{}", sorted[first], sorted[last]));
  }
  return join(runs, ", ");
}

}  // namespace

void log_outcome(const FileHadrons& result, const Action& action, bool one_of_many) {
  const std::string what = fmt::format("{}, {}", result.file, quark_label(action));
  const Hadrons& hadrons = result.hadrons;
  if (!hadrons.converged()) {
    log::error("{}: not converged, and left out of the averages: {}", what, hadrons.failure);
  } else if (result.reused) {
    log::info("{}: taken from an earlier run", what);
  } else if (one_of_many) {
    log::info("{}: done in {} iterations", what, hadrons.iterations);
  }
  if (!hadrons.inexact_slices.empty()) {
    log::warning("{}: the correlators at t = {} are below what the tolerance supports", what,
                 list_runs(hadrons.inexact_slices));
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileHadrons, file, gauge, hadrons, reused)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileOutcome, lattice, problem, options_at_fault, fingerprint,
                                   member, open, pairs, propagator_lost)

std::vector<FileOutcome> gather_outcomes(const FileOutcome& own, const Communicator& ranks) {
  if (ranks.is_alone()) return {own};
  std::string packed;
  nlohmann::json::to_msgpack(own, packed);
  std::vector<FileOutcome> outcomes;
  for (const std::string& bytes : ranks.gather(packed)) {
    outcomes.push_back(nlohmann::json::from_msgpack(bytes).get<FileOutcome>());
  }
  return outcomes;
}

}  // namespace wcg::cli
