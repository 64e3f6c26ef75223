#include "api/engine.h"
#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/solve_report.h"
#include "cli/solver_options.h"
#include "cpu/prepare.h"
#include "lattice/source.h"
#include "measure/mesons.h"
#include "solvers/propagator.h"

namespace wcg::cli {
namespace {

class CorrelatorsCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.argument("FILE", gauge_.gauge, "A gauge file, random or unit");
    gauge_.declare_for_files(options);
    actions_.declare(options);
    declare_solver_options(options, engine_options_, goal_);
  }

  ExitStatus run(Report& report) override {
    const Geometry geometry = gauge_.geometry();
    const Action action = actions_.actions().front();
    const int sources = action.spins() * colours;
    const Engine engine(engine_options_, geometry, {action, sources});
    const DiracData data = cpu::prepare(gauge_.load().field, action);
    DiracSolver solver(engine.plan(data), data, engine.sources_at_once());
    const Propagator propagator = solve_propagator(
        solver, make_source({}, geometry, action.spins(), 0, sources), goal_, Accuracy::each_slice);
    const Mesons mesons = contract_mesons(propagator.x);

    report_processor(report, engine.processor(), geometry);
    add_convergence_rows(report, propagator.result);
    report.json().update({{"pion", mesons.pion}, {"rho", mesons.rho}});
    for (std::size_t t = 0; t < mesons.pion.size(); ++t) {
      report.line("{:>3} {:>18.10e} {:>18.10e}", t, mesons.pion[t], mesons.rho[t]);
    }
    return propagator.result.converged() ? ExitStatus::done : ExitStatus::failed;
  }

 private:
  GaugeOptions gauge_;
  ActionOptions actions_;
  EngineOptions engine_options_;
  Goal goal_;
};

}  // namespace

std::unique_ptr<Command> make_correlators_command() {
  return std::make_unique<CorrelatorsCommand>();
}

}  // namespace wcg::cli
