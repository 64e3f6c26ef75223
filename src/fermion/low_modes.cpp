#include "fermion/low_modes.h"

#include "solvers/eigen/refinement.h"

namespace wcg {

const FermionOperator* rough_level(const SolvePlan& plan) {
  const FermionOperator& inner = plan.levels.at(plan.first_full_level());
  const Backend* host = &plan.host.backend();
  return &plan.precise.backend() == host && &inner.backend() != host ? &inner : nullptr;
}

Modes lowest_normal_modes(const SolvePlan& plan, const ModeGoal& goal) {
  WholeNormal precise(plan.precise);
  const FermionOperator* device = rough_level(plan);
  if (device == nullptr) return lowest_modes(precise.problem(), goal);
  WholeNormal rough(*device);
  return refined_modes(rough.problem(), precise.problem(), goal);
}

}  // namespace wcg
