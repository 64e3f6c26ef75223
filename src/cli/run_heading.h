#pragma once

#include <span>

#include "cli/report.h"
#include "lattice/action.h"
#include "runtime/context.h"

namespace wcg::cli {

/// All that somebody else needs to repeat a run of `verify` or `bench`.
struct RunHeading {
  std::span<const Context> contexts;
  const ContextOptions& options;
  const Geometry& geometry;
  /// Empty if no operator is run.
  std::string field;
  std::vector<Action> actions;
  std::uint64_t seed;

  /// With what the device leaves out, and why.
  void add_to(Report& report) const;
};

}  // namespace wcg::cli
