#pragma once

#include <vector>

#include "cli/report.h"
#include "runtime/context.h"
#include "verify/verification.h"

// What `verify` and `bench` say about random numbers, gauge updates and spin models.
namespace wcg::cli {

/// Appends the checks of each shader stage among `contexts` against the host.
void add_update_checks(std::vector<Check>& checks, std::vector<Context>& contexts,
                       const Geometry& geometry, std::uint64_t seed, bool thorough);

/// Times a sweep of each kind on each context.
void report_update_rates(Report& report, std::vector<Context>& contexts, const Geometry& geometry);

}  // namespace wcg::cli
