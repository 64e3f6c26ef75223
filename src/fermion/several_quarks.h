#pragma once

#include <list>

#include "fermion/propagator.h"
#include "fermion/shared_solve.h"

namespace wcg {

/// Propagators of any quarks on one gauge field, in any order. Those that differ only in mass share
/// their resident links and their multigrid.
class SeveralQuarks {
 public:
  /// The context must outlive it.
  SeveralQuarks(Context& context, SolveOptions options, std::shared_ptr<const GaugeField> gauge,
                std::vector<Action> quarks)
      : context_(context),
        options_(std::move(options)),
        gauge_(std::move(gauge)),
        quarks_(std::move(quarks)) {}

  const SolvePlan& plan_like(const Action& quark);
  /// It lasts until another quark's is asked for.
  QuarkSolver& solver_for(const Action& quark, int sources);

  /// Does by multi-shift CG what staggered ones among these quarks can share of the coming solves
  /// for these sources.
  void expect(std::vector<Action> quarks, const QuarkField& sources, const Goal& goal);
  /// Exact on each time slice.
  Propagator solve(const Action& quark, const QuarkField& sources, const Goal& goal);

 private:
  struct Start {
    Action quark;
    const QuarkField* sources;
    Guess guess;
  };
  /// What a quark's last solve ended with, and so its next one starts with.
  struct QuarkMethod {
    Action quark;
    std::optional<Method> method;
  };

  Propagator solve_as_before(QuarkSolver& solver, const QuarkField& sources, Goal goal);

  Context& context_;
  SolveOptions options_;
  std::shared_ptr<const GaugeField> gauge_;
  std::vector<Action> quarks_;
  std::list<SolvePlan> plans_;
  std::optional<QuarkSolver> solver_;
  std::list<Start> starts_;
  std::vector<QuarkMethod> methods_;
};

}  // namespace wcg
