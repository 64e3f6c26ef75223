#include "cli/bench_solves.h"

#include "cli/flags.h"

namespace wcg::cli {

std::string TimedSolves::Solve::label() const {
  return fmt::format("{}, {}", backend, name(result.storage.precision));
}

bool TimedSolves::converged() const {
  return std::ranges::all_of(solves_, [](const Solve& solve) { return solve.result.converged(); });
}

void TimedSolves::add_to(Report& report) const {
  const auto baseline = std::ranges::find_if(solves_, &Solve::is_double);
  report.line("{:<9} {:<9} {:>10} {:>11} {:>12}  {}", "back end", "precision", "iterations",
              "corrections", "milliseconds",
              baseline == solves_.end() ? "" : "speed over double on " + baseline->backend);
  for (const auto& [backend, result] : solves_) {
    Json row{{"backend", backend},
             {"precision", name(result.storage.precision)},
             {"links", result.storage.link_reals},
             {"converged", result.converged()},
             {"iterations", result.iterations},
             {"corrections", result.corrections},
             {"seconds", result.solve_seconds}};
    std::string remark = with_flags(result.failure());
    if (baseline != solves_.end() && result.converged()) {
      row["speedup"] = baseline->result.solve_seconds / result.solve_seconds;
      remark = fmt::format("{:.2f}", row["speedup"].get<double>());
    }
    report.line("{:<9} {:<9} {:>10} {:>11} {:>12.2f}  {}", backend, name(result.storage.precision),
                result.iterations, result.corrections, 1e3 * result.solve_seconds, remark);
    report.json()["solves"].push_back(row);
  }
  report.line("\nVerdict: {}", verdict());
  report.json()["verdict"] = verdict();
}

const TimedSolves::Solve* TimedSolves::fastest(
    const std::function<bool(const Solve&)>& wanted) const {
  const Solve* best = nullptr;
  for (const Solve& solve : solves_) {
    if (!solve.result.converged() || !wanted(solve)) continue;
    if (best == nullptr || solve.result.solve_seconds < best->result.solve_seconds) best = &solve;
  }
  return best;
}

std::string TimedSolves::verdict() const {
  const Solve* best = fastest([](const Solve&) { return true; });
  if (best == nullptr) return "no solve converged.";
  std::string text = fmt::format("the fastest is --backend {} --precision {}.", best->backend,
                                 name(best->result.storage.precision));
  const Solve* mixed = fastest([](const Solve& solve) { return !solve.is_double(); });
  Names speeds;
  for (const Solve& solve : solves_) {
    if (mixed == nullptr || !solve.is_double() || !solve.result.converged()) continue;
    speeds.push_back(fmt::format("{:.3g} times the speed of double precision {}",
                                 solve.result.solve_seconds / mixed->result.solve_seconds,
                                 solve.backend == "cpu" ? "on the CPU" : "in shaders"));
  }
  if (speeds.empty()) return text;
  return fmt::format("{} Mixed precision ({}) has {}.", text, mixed->label(),
                     join(speeds, ", and "));
}

}  // namespace wcg::cli
