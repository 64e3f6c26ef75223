#pragma once

#include <span>

#include "cli/options.h"
#include "cli/report.h"
#include "fermion/solve_plan.h"
#include "lattice/geometry.h"

namespace wcg::cli {

/// --backend and --device
void declare_context_options(Options& options, ContextOptions& context,
                             std::string_view default_backend = "auto");

/// --shaders, for the commands whose every result the CPU checks.
void declare_shaders_option(Options& options, ContextOptions& context);

/// --backend and --device, and what says how fields are stored, corrected and deflated.
void declare_storage_options(Options& options, SolveOptions& solve,
                             std::string_view default_backend = "auto");

/// --tol
void declare_tolerance_option(Options& options, double& tolerance, std::string_view bounded);

/// All of those, and all else that says how to solve and when to stop.
void declare_solver_options(Options& options, SolveOptions& solve, Goal& goal,
                            std::string_view default_backend = "auto");

/// The rows and keys that say what ran where.
void report_device(Report& report, std::span<const Context> contexts);

/// Those, and the lattice.
void report_context(Report& report, const Context& context, const Geometry& geometry);
void report_context(Report& report, std::span<const Context> contexts, const Geometry& geometry);

}  // namespace wcg::cli
