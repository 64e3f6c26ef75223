#pragma once

#include "cli/correlators_job.h"
#include "cli/correlators_outcome.h"
#include "ensemble/result_store.h"

namespace wcg::cli {

/// Fills in the fingerprint and the result of each pair of quarks, as a mean over the sources. It
/// measures only what the store lacks, and stores each result as soon as it is known.
void measure_field(const CorrelatorJob& job, ResultStore& store, Context& context,
                   const std::string& file, const LoadedGauge& gauge, FileOutcome& outcome);

}  // namespace wcg::cli
