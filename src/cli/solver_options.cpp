#include "cli/solver_options.h"

namespace wcg::cli {

void declare_processor_options(Options& options, EngineOptions& engine,
                               std::string_view default_backend) {
  options.choice("--backend", engine.backend,
                 fmt::format("A shader stage, or the host (default: {})", default_backend));
  options.integer(
      "--device", engine.device, 0,
      "An index from 'wilsoncg devices' (default: the first GPU; MPI ranks take them in turn)");
}

void declare_engine_options(Options& options, EngineOptions& engine,
                            std::string_view default_backend) {
  declare_processor_options(options, engine, default_backend);
  options.choice("--precision", engine.precision, "Of the inner solver (default: single)");
  options.choice("--links", engine.links, "Reals stored per link (default: auto)");
  options.choice("--correction", engine.correction,
                 "Where the double-precision residual is computed (default: auto)");
  options.integer("--deflate", engine.deflate, 0,
                  "Low modes to treat exactly: of CG's matrix (default: 0), or of the overlap "
                  "kernel (default: 4 to 24)",
                  most_modes);
}

void declare_tolerance_option(Options& options, double& tolerance, std::string_view bounded) {
  options.value("--tol", "X", fmt::format("The bound on {} (default: {})", bounded, tolerance),
                [&tolerance](const std::string& given) {
                  tolerance = parse_real(given, "--tol");
                  if (tolerance <= 0) throw InputError("--tol must be positive, not {}", given);
                });
}

void declare_solver_options(Options& options, EngineOptions& engine, Goal& goal,
                            std::string_view default_backend) {
  options.choice("--solver", engine.method, "The Krylov method (default: cg)");
  declare_tolerance_option(options, goal.tolerance, "the true residual |b - M x| / |b|");
  options.integer("--max-iterations", goal.max_iterations, 0,
                  fmt::format("Inner iterations in all, per source and mass (default: {})",
                              goal.max_iterations));
  declare_engine_options(options, engine, default_backend);
}

void report_processor(Report& report, const Processor& processor, const Geometry& geometry) {
  report_processors(report, {processor}, geometry);
}

void report_processors(Report& report, const std::vector<Processor>& processors,
                       const Geometry& geometry) {
  report_device(report, processors);
  report.row("lattice", "{}", to_string(geometry.lattice()));
  report.json()["lattice"] = geometry.lattice();
  if (!geometry.is_split()) return;
  report.row("ranks", "{} in a {} grid, each with {} sites", geometry.ranks().size(),
             to_string(geometry.grid()), to_string(geometry.block()));
  report.json().update({{"ranks", geometry.ranks().size()}, {"grid", geometry.grid()}});
}

void report_device(Report& report, const std::vector<Processor>& processors) {
  const Processor& processor = processors.front();
  Names backends;
  for (const Processor& each : processors) backends.push_back(each.name());
  const bool software = processor.device() && processor.device()->info().software;
  report.row("device", "{}{}", processor.renderer(), software ? ", a software renderer" : "");
  report.row("back end", "{}", join(backends, ", "));
  report.json().update({{"backend", join(backends, ",")}, {"renderer", processor.renderer()}});
}

}  // namespace wcg::cli
