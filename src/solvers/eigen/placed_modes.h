#pragma once

#include <optional>

#include "solvers/eigen/lanczos.h"
#include "solvers/normal_operator.h"
#include "solvers/solve_plan.h"
#include "solvers/whole_operator.h"

namespace wcg {

/// M^dagger M on the whole lattice, at one placement.
struct WholeNormal {
  WholeNormal(const Placement& placement, const DiracData& data)
      : dirac(*placement.backend, data, placement.storage),
        space(*placement.backend, dirac.shape()),
        matrix(*placement.backend, dirac, dirac.shape()) {}
  WholeNormal(const WholeNormal&) = delete;
  WholeNormal& operator=(const WholeNormal&) = delete;
  ~WholeNormal() = default;

  Eigenproblem problem() { return {space, matrix}; }

  WholeOperator dirac;
  VectorSpace space;
  NormalOperator matrix;
};

/// The device that should do the bulk of a search for modes, where the plan keeps its doubles on
/// the host. Otherwise the whole search is in double precision.
std::optional<Placement> rough_placement(const SolvePlan& plan);

/// The lowest modes of M^dagger M, in double precision at plan.precise.
Modes lowest_normal_modes(const SolvePlan& plan, const DiracData& data, const ModeGoal& goal);

}  // namespace wcg
