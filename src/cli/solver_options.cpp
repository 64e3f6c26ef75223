#include "cli/solver_options.h"

namespace wcg::cli {

void declare_context_options(Options& options, ContextOptions& context,
                             std::string_view default_backend) {
  options.choice("--backend", context.backend,
                 fmt::format("A shader stage, or the host (default: {})", default_backend));
  options.integer(
      "--device", context.device, 0,
      "An index from 'wilsoncg devices' (default: the first GPU; MPI ranks take them in turn)");
}

void declare_shaders_option(Options& options, ContextOptions& context) {
  options.text("--shaders", "FOLDER", context.shaders,
               "Take the shaders that lie there in place of the built-in ones");
}

void declare_storage_options(Options& options, SolveOptions& solve,
                             std::string_view default_backend) {
  declare_context_options(options, solve.context, default_backend);
  options.choice_or_auto("--precision", solve.precision, "Of the inner solver (default: auto)");
  options.choice("--links", solve.links, "Reals stored per link (default: auto)");
  options.choice("--correction", solve.context.correction,
                 "Where the double-precision residual is computed (default: auto)");
  options.integer("--deflate", solve.deflate, 0,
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

void declare_solver_options(Options& options, SolveOptions& solve, Goal& goal,
                            std::string_view default_backend) {
  options.choice_or_auto("--solver", solve.method,
                         "The method (default: auto, which follows the convergence)");
  declare_tolerance_option(options, goal.tolerance, "the true residual |b - M x| / |b|");
  options.integer("--max-iterations", goal.max_iterations, 0,
                  fmt::format("Inner iterations in all, per source and mass (default: {})",
                              goal.max_iterations));
  declare_storage_options(options, solve, default_backend);
  multigrid::Options& shape = solve.multigrid;
  options.integer("--multigrid-levels", shape.levels, 2,
                  "Lattices, the fine one included: 2 or 3 (default: by its size)", 3);
  options.value("--multigrid-block", "XxYxZxT", "The sites of an aggregate (default: about 4^4)",
                [&shape](const std::string& given) {
                  shape.block = parse_four_numbers(given, "block", "4x4x4x4", 1);
                });
  options.integer("--multigrid-vectors", shape.vectors, 2,
                  "Vectors on each aggregate; even (default: up to 24)", multigrid::most_vectors);
  options.integer("--multigrid-smoothing", shape.smoothing, 1,
                  "Smoothing steps in each iteration (default: 8)", 64);
}

void report_context(Report& report, const Context& context, const Geometry& geometry) {
  report_context(report, std::span(&context, 1), geometry);
}

void report_context(Report& report, std::span<const Context> contexts, const Geometry& geometry) {
  report_device(report, contexts);
  report.row("lattice", "{}", to_string(geometry.lattice()));
  report.json()["lattice"] = geometry.lattice();
  if (!geometry.is_split()) return;
  report.row("ranks", "{} in a {} grid, each with {} sites", geometry.ranks().size(),
             to_string(geometry.grid()), to_string(geometry.block()));
  report.json().update({{"ranks", geometry.ranks().size()}, {"grid", geometry.grid()}});
}

void report_device(Report& report, std::span<const Context> contexts) {
  const Context& context = contexts.front();
  Names backends;
  for (const Context& each : contexts) backends.push_back(each.name());
  const bool software = context.device() && context.device()->info().software;
  report.row("device", "{}{}", context.renderer(), software ? ", a software renderer" : "");
  if (context.device()) {
    const gl::DeviceInfo& info = context.device()->info();
    report.json()["driver"] = fmt::format("OpenGL {} from {}", info.version, info.vendor);
    report.row("driver", "{}", report.json()["driver"].get<std::string>());
  }
  report.row("back end", "{}", join(backends, ", "));
  report.json().update({{"backend", join(backends, ",")}, {"renderer", context.renderer()}});
}

}  // namespace wcg::cli
