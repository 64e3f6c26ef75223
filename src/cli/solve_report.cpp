#include "cli/solve_report.h"

#include "cli/flags.h"
#include "core/stopwatch.h"

namespace wcg::cli {
namespace {

std::vector<std::pair<std::string, Index>> methods_that_ran(const SolveResult& result) {
  std::vector<std::pair<std::string, Index>> ran;
  for (const Method method : {Method::cg, Method::bicgstab, Method::multigrid}) {
    const Index iterations = result.iterations_by_method[static_cast<int>(method)];
    if (iterations > 0) ran.emplace_back(name(method), iterations);
  }
  return ran;
}

}  // namespace

Json solve_json(const SolveResult& result, const CommandTimes& times) {
  Json json{{"converged", result.converged()},
            {"solver", name(result.method)},
            {"precision", name(result.storage.precision)},
            {"links", result.storage.link_reals},
            {"iterations", result.iterations},
            {"corrections", result.corrections},
            {"true_residual", result.true_residual},
            {"source_norm2", result.source_norm2},
            {"solution_norm2", result.solution_norm2},
            {"gflops", result.gflops()},
            {"seconds",
             {{"compile", compile_seconds.load()},
              {"setup", times.setup + result.setup_seconds},
              {"solve", result.solve_seconds},
              {"verify", result.verify_seconds},
              {"total", times.total}}}};
  if (const auto& modes = result.modes) {
    json["exact_modes"] = {{"count", modes->count},
                           {"lowest", modes->lowest},
                           {"cut", modes->cut},
                           {"upper", modes->upper},
                           {"seconds", modes->seconds}};
  }
  if (const auto& multigrid = result.multigrid) {
    json["multigrid"] = {{"levels", multigrid->blocks.size() + 1},
                         {"blocks", multigrid->blocks},
                         {"vectors", multigrid->vectors},
                         {"seconds", multigrid->seconds}};
  }
  for (const auto& [method, iterations] : methods_that_ran(result))
    json["iterations_by_solver"][method] = iterations;
  if (result.kernel_iterations > 0) json["kernel_iterations"] = result.kernel_iterations;
  if (!result.converged()) json["reason"] = with_flags(result.failure());
  return json;
}

void add_convergence_rows(Report& report, const SolveResult& result) {
  report.row("solver", "{}, {} precision, links of {} reals", name(result.method),
             name(result.storage.precision), result.storage.link_reals);
  if (const auto& modes = result.modes) {
    report.row("exact modes",
               "{} in {:.3g} s; the spectrum starts at {:.4g}, the rest is in [{:.4g}, {:.4g}]",
               modes->count, modes->seconds, modes->lowest, modes->cut, modes->upper);
  }
  if (const auto& multigrid = result.multigrid) {
    Names blocks;
    for (const Extents& block : multigrid->blocks) blocks.push_back(to_string(block));
    report.row("multigrid", "{} levels, blocks of {}, {} vectors, set up in {:.3g} s",
               blocks.size() + 1, join(blocks, " and "), multigrid->vectors, multigrid->seconds);
  }
  Names shares;
  for (const auto& [method, iterations] : methods_that_ran(result))
    shares.push_back(fmt::format("{} by {}", iterations, method));
  report.row("iterations", "{}{}", result.iterations,
             shares.size() > 1 ? ": " + join(shares, ", ") : "");
  if (result.kernel_iterations > 0) report.row("kernel iterations", "{}", result.kernel_iterations);
  report.row("corrections", "{}", result.corrections);
  report.row("true residual", "{:.3e}", result.true_residual);
  report.row("converged", "{}", result.converged() ? "yes" : "no: " + with_flags(result.failure()));
  report.row("|x|^2", "{:.12g}", result.solution_norm2);
}

void add_speed_rows(Report& report, const SolveResult& result, const CommandTimes& times) {
  report.row("speed", "{:.1f} GFlop/s", result.gflops());
  report.row("time",
             "{:.3g} s compiling, {:.3g} s set-up, {:.3g} s solve, {:.3g} s verify, {:.3g} s total",
             compile_seconds.load(), times.setup + result.setup_seconds, result.solve_seconds,
             result.verify_seconds, times.total);
}

}  // namespace wcg::cli
