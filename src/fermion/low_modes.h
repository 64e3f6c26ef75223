#pragma once

#include <optional>

#include "fermion/solve_plan.h"
#include "fermion/whole_operator.h"
#include "solvers/eigen/lanczos.h"
#include "solvers/normal_operator.h"

namespace wcg {

/// M^dagger M on the whole lattice.
struct WholeNormal {
  explicit WholeNormal(const FermionOperator& of)
      : dirac(of), space(of.backend(), dirac.type()), matrix(dirac) {}
  WholeNormal(const WholeNormal&) = delete;
  WholeNormal& operator=(const WholeNormal&) = delete;
  ~WholeNormal() = default;

  Eigenproblem problem() { return {space, matrix}; }

  WholeOperator dirac;
  VectorSpace space;
  NormalOperator matrix;
};

/// The level that should do the bulk of a search for modes, where the plan keeps its doubles on
/// the host. Otherwise the whole search is in double precision.
const FermionOperator* rough_level(const SolvePlan& plan);

/// The lowest modes of M^dagger M, in double precision at plan.precise.
Modes lowest_normal_modes(const SolvePlan& plan, const ModeGoal& goal);

}  // namespace wcg
