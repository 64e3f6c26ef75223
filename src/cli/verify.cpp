#include <algorithm>

#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/run_heading.h"
#include "cli/solver_options.h"
#include "cli/update_rows.h"
#include "core/progress.h"
#include "fermion/solve_plan.h"
#include "verify/verification.h"

namespace wcg::cli {
namespace {

void add_check_table(Report& report, std::string_view title, const std::vector<Check>& checks) {
  report.line("\n{:<9} {:<58} {:>8} {:>9}", "back end", title, "error", "tolerance");
  for (const Check& check : checks) {
    report.line("{:<9} {:<58} {:>8.1e} {:>9.0e}  {}", check.backend, check.name, check.error,
                check.tolerance, check.passed() ? "ok" : "FAILED");
  }
}

class VerifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--thorough", thorough_,
                 "Check every kernel in every precision, which can take some minutes");
    // Unequal extents, so that no mix-up of directions can hide.
    gauge_.default_lattice = {6, 4, 8, 10};
    gauge_.declare(options);
    actions_.declare(options);
    options.reword(
        "--action",
        "The Dirac operator (default: each one); one that is named is checked thoroughly");
    declare_context_options(options, context_options_, "each one available");
    options.choice("--correction", context_options_.correction,
                   "Where the solves compute their double-precision residual (default: auto)");
    declare_shaders_option(options, context_options_);
    options.flag(
        "--updates", updates_only_,
        "Check only random numbers, spin models and the kernels of links and measurements");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    thorough_ = thorough_ || updates_only_ || actions_.given();
    std::vector<Action> actions = actions_.actions_or_samples();
    gauge_.make_room_for(actions);
    // The kernels of HISQ's force reach furthest.
    if (updates_only_) gauge_.make_room_for(sample_action(ActionKind::hisq).reach());
    const Geometry geometry = gauge_.geometry();
    context_options_.slices = actions.front().slices();
    std::vector<Context> contexts = Context::each(context_options_);
    RunHeading heading{contexts, context_options_, geometry, "", {}, gauge_.seed};
    if (!updates_only_) {
      heading.field = check_operators(contexts, gauge_, actions);
      heading.actions = actions;
    }
    if (!updates_only_ && !actions_.given()) {
      // These cost many hopping terms, so unasked they get a small lattice on each rank.
      std::vector chiral{sample_action(ActionKind::mobius)};
      if (thorough_) chiral.push_back(sample_action(ActionKind::overlap));
      check_operators(contexts, {.seed = gauge_.seed, .default_lattice = {4, 2, 2, 6}}, chiral);
      heading.actions.insert(heading.actions.end(), chiral.begin(), chiral.end());
    }
    if (updates_only_ || !actions_.given())
      add_update_checks(checks_, contexts, geometry, gauge_.seed, thorough_);
    if (checks_.empty()) throw InputError("--updates checks shaders; choose another --backend");
    return report_checks(report, heading);
  }

 private:
  /// Returns the description of the field.
  std::string check_operators(std::vector<Context>& contexts, const GaugeOptions& gauge,
                              const std::vector<Action>& actions) {
    const LoadedGauge loaded = gauge.load();
    Progress progress("verifying");
    double done = 0;
    for (Context& context : contexts) {
      Verification verification(context.backend(loaded.field->geometry()), gauge_.seed);
      for (const Action& action : actions) {
        const auto planner = [&](Precision precision, Method method) {
          SolveOptions options{.precision = precision, .method = method};
          // Few vectors keep the set-up short.
          if (method == Method::multigrid) options.multigrid.vectors = 4;
          return SolvePlan::make(context, options, loaded.field, action);
        };
        thorough_ ? verification.check_all({loaded.field, action}, planner)
                  : verification.check_essentials({loaded.field, action}, planner);
        progress.update(++done / static_cast<double>(contexts.size() * actions.size()));
      }
      checks_.insert(checks_.end(), verification.checks().begin(), verification.checks().end());
    }
    return loaded.description;
  }

  ExitStatus report_checks(Report& report, const RunHeading& heading) const {
    std::vector<Check> failed;
    std::ranges::remove_copy_if(checks_, std::back_inserter(failed), &Check::passed);
    report.line("{}: {} of {} checks passed{}\n", failed.empty() ? "PASSED" : "FAILED",
                checks_.size() - failed.size(), checks_.size(),
                thorough_ ? "" : "; --thorough has more");
    report.json().update({{"passed", failed.empty()}, {"thorough", thorough_}});
    heading.add_to(report);
    report.row("correction", "{}", name(context_options_.correction));
    report.json()["correction"] = name(context_options_.correction);
    if (!failed.empty()) add_check_table(report, "failed check", failed);
    add_check_table(report, "check", checks_);
    for (const Check& check : checks_) {
      report.json()["checks"].push_back({{"name", check.name},
                                         {"backend", check.backend},
                                         {"error", check.error},
                                         {"tolerance", check.tolerance},
                                         {"passed", check.passed()}});
    }
    return failed.empty() ? ExitStatus::done : ExitStatus::failed;
  }

  GaugeOptions gauge_;
  ActionOptions actions_;
  ContextOptions context_options_;
  bool thorough_ = false;
  bool updates_only_ = false;
  std::vector<Check> checks_;
};

}  // namespace

std::unique_ptr<Command> make_verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace wcg::cli
