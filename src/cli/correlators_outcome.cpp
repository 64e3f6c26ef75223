#include "cli/correlators_outcome.h"

#include <nlohmann/json.hpp>

// Outcomes travel as MessagePack, which unlike JSON text keeps NaNs and any file name.
namespace wcg {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hadrons, correlators, iterations, longest_solve, true_residual,
                                   failure, inexact_slices)
}

namespace wcg::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileHadrons, file, gauge, hadrons, reused)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileOutcome, lattice, problem, options_at_fault, fingerprint,
                                   quarks, propagator_lost)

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
