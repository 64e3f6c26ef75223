#pragma once

#include "api/processor.h"
#include "cli/options.h"
#include "cli/report.h"
#include "lattice/geometry.h"

namespace wcg::cli {

/// --backend and --device
void declare_processor_options(Options& options, EngineOptions& engine,
                               std::string_view default_backend = "auto");

/// Those, and what says how fields are stored, corrected and deflated.
void declare_engine_options(Options& options, EngineOptions& engine,
                            std::string_view default_backend = "auto");

/// --tol
void declare_tolerance_option(Options& options, double& tolerance, std::string_view bounded);

/// All of those, and all else that says how to solve and when to stop.
void declare_solver_options(Options& options, EngineOptions& engine, Goal& goal,
                            std::string_view default_backend = "auto");

/// The rows and keys that say what ran where.
void report_device(Report& report, const std::vector<Processor>& processors);

/// Those, and the lattice.
void report_processor(Report& report, const Processor& processor, const Geometry& geometry);
void report_processors(Report& report, const std::vector<Processor>& processors,
                       const Geometry& geometry);

}  // namespace wcg::cli
