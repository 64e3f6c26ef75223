#pragma once

#include <functional>
#include <vector>

#include "fermion/fermion_operator.h"
#include "fermion/solve_options.h"
#include "solvers/solver.h"

namespace wcg {

class SharedMultigrid;

/// One action on one gauge field, as each part of a solve sees it.
struct SolvePlan {
  /// Makes the last check, on the links as they were given, and with no shader.
  FermionOperator host;
  /// Computes the corrections in double precision: on the host, or on the inner solvers' device.
  FermionOperator precise;
  /// That of the inner solver, then the ever more precise ones that take over when it stalls.
  std::vector<FermionOperator> levels;
  /// Without one the solver chooses.
  std::optional<Method> method = Method::cg;
  /// Null where multigrid is not to run.
  std::shared_ptr<SharedMultigrid> multigrid{};
  /// Whether another mass has paid for its set-up.
  bool inherits_multigrid = false;
  std::optional<int> deflate{};
  bool warm_up = false;
  /// Of like size, that are worth solving at once.
  int most_sources = 1;
  /// Goes around each solve between its transfers, as a benchmark might.
  std::function<SolveResult(Solver&, const Field& b, Field& x, const Goal&)> run = &Solver::solve;

  /// Puts the links on the context's device, which must outlive the plan. Throws an InputError if
  /// they cannot be stored as the options ask.
  static SolvePlan make(Context& context, const SolveOptions& options,
                        const std::shared_ptr<const GaugeField>& gauge, const Action& action);
  /// For the first of several quarks that differ only in mass.
  static SolvePlan make_for_masses(Context& context, const SolveOptions& options,
                                   const std::shared_ptr<const GaugeField>& gauge,
                                   const std::vector<Action>& quarks);
  /// Everything with one operator in double precision.
  static SolvePlan only(const FermionOperator& dirac) { return {dirac, dirac, {dirac}}; }

  /// On the same resident links, and for another mass with the same multigrid.
  SolvePlan with(const Action& other) const;

  const Action& action() const { return host.action(); }
  const Geometry& geometry() const { return host.geometry(); }
  /// The index of the first level that is not in half precision.
  std::size_t first_full_level() const {
    return levels.front().storage().precision == Precision::half ? 1 : 0;
  }
  /// Of `precise` and `host`, that which can work on a field.
  const FermionOperator& precise_for(const Field& field) const {
    return field.is_on_host() ? host : precise;
  }
};

}  // namespace wcg
