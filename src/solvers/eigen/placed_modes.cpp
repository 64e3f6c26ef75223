#include "solvers/eigen/placed_modes.h"

#include "solvers/eigen/refinement.h"

namespace wcg {

std::optional<Placement> rough_placement(const SolvePlan& plan) {
  const Placement& inner = plan.inner.at(plan.first_full_rung());
  if (plan.precise.backend != plan.host || inner.backend == plan.host) return std::nullopt;
  return inner;
}

Modes lowest_normal_modes(const SolvePlan& plan, const DiracData& data, const ModeGoal& goal) {
  WholeNormal precise(plan.precise, data);
  const std::optional<Placement> device = rough_placement(plan);
  if (!device) return lowest_modes(precise.problem(), goal);
  WholeNormal rough(*device, data);
  return refined_modes(rough.problem(), precise.problem(), goal);
}

}  // namespace wcg
