#pragma once

#include <vector>

#include "api/processor.h"
#include "cli/report.h"
#include "measure/verification.h"

// What `verify` and `bench` say about random numbers, gauge updates and spin models.
namespace wcg::cli {

/// Appends the checks of each shader stage among `processors` against the host.
void add_update_checks(std::vector<Check>& checks, const std::vector<Processor>& processors,
                       const Geometry& geometry, std::uint64_t seed);

/// Times a sweep of each kind on each processor.
void report_update_rates(Report& report, const std::vector<Processor>& processors,
                         const Geometry& geometry);

}  // namespace wcg::cli
