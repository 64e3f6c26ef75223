#include <algorithm>

#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/solver_options.h"
#include "cli/update_rows.h"
#include "core/progress.h"
#include "fermion/solve_plan.h"
#include "verify/verification.h"

namespace wcg::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    // Unequal extents, so that no mix-up of directions can hide.
    gauge_.default_lattice = {6, 4, 8, 10};
    gauge_.declare(options);
    actions_.declare(options);
    options.reword("--action", "The Dirac operator (default: each one)");
    declare_context_options(options, context_options_, "each one available");
    options.choice("--correction", context_options_.correction,
                   "Where the solves compute their double-precision residual (default: auto)");
    options.flag(
        "--updates", updates_only_,
        "Check only random numbers, spin models and the kernels of links and measurements");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    const std::vector<Action> actions = actions_.actions_or_samples();
    gauge_.make_room_for(actions);
    const Geometry geometry = gauge_.geometry();
    std::vector<Context> contexts = Context::each(context_options_);
    std::vector<Check> checks;
    if (!updates_only_) add_checks(checks, contexts, gauge_, actions);
    if (!updates_only_ && !actions_.given()) {
      // Each of its applications is a whole solve, so unasked it gets a small lattice on each rank.
      const GaugeOptions small{.seed = gauge_.seed, .default_lattice = {4, 2, 2, 6}};
      add_checks(checks, contexts, small, {sample_action(ActionKind::overlap)});
    }
    if (updates_only_ || !actions_.given())
      add_update_checks(checks, contexts, geometry, gauge_.seed);
    if (checks.empty()) throw InputError("--updates checks shaders; choose another --backend");

    report_context(report, contexts, geometry);
    const auto failures = std::ranges::count(checks, false, &Check::passed);
    report.json()["passed"] = failures == 0;
    report.line("\n{:<9} {:<58} {:>8} {:>9}", "back end", "check", "error", "tolerance");
    for (const Check& check : checks) {
      report.line("{:<9} {:<58} {:>8.1e} {:>9.0e}  {}", check.backend, check.name, check.error,
                  check.tolerance, check.passed() ? "ok" : "FAILED");
      report.json()["checks"].push_back({{"name", check.name},
                                         {"backend", check.backend},
                                         {"error", check.error},
                                         {"tolerance", check.tolerance},
                                         {"passed", check.passed()}});
    }
    report.line("\n{} of {} checks passed", std::ssize(checks) - failures, checks.size());
    return failures == 0 ? ExitStatus::done : ExitStatus::failed;
  }

 private:
  void add_checks(std::vector<Check>& checks, std::vector<Context>& contexts,
                  const GaugeOptions& gauge, const std::vector<Action>& actions) const {
    const Geometry geometry = gauge.geometry();
    const auto field = gauge.load().field;
    Progress progress("verifying");
    double done = 0;
    for (Context& context : contexts) {
      Verification verification(context.backend(geometry), gauge_.seed);
      for (const Action& action : actions) {
        verification.check_all({field, action}, [&](Precision precision, Method method) {
          SolveOptions options{.precision = precision, .method = method};
          // Few vectors keep the set-up short.
          if (method == Method::multigrid) options.multigrid.vectors = 4;
          return SolvePlan::make(context, options, field, action);
        });
        progress.update(++done / static_cast<double>(contexts.size() * actions.size()));
      }
      checks.insert(checks.end(), verification.checks().begin(), verification.checks().end());
    }
  }

  GaugeOptions gauge_;
  ActionOptions actions_;
  ContextOptions context_options_;
  bool updates_only_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace wcg::cli
