#pragma once

#include "fermion/solve_plan.h"
#include "solvers/descent.h"

// When a solver that chooses its own method changes it. These count steps and never seconds, so
// that results repeat.
namespace wcg {

bool suits_bicgstab(const Action& action);
/// Whether a new method would hardly make up for losing the Krylov space.
bool is_cg_near_its_end(const Forecast& forecast);
/// Whether it costs less, over all the solves to come, than the method of that forecast.
bool is_multigrid_cheaper(const SolvePlan& plan, int sources, const Forecast& forecast,
                          const Goal& goal);
/// A set-up and two solves, against that many steps of CG on the normal equations.
bool is_multigrid_cheaper_for_a_force(double cg_steps, double tolerance);
/// As it is beyond the critical mass, where CG may well be quick.
bool is_bicgstab_stuck(const Forecast& forecast);
bool is_multigrid_stuck(const Forecast& forecast);
/// If multigrid costs far more than it promised: the steps that CG gets to show that it is much
/// faster. Its own forecast would not tell, as it may finish soon after a plateau.
std::optional<double> trial_for_cg(const Forecast& multigrid, const Goal& goal,
                                   double flops_of_cg_step);
/// Whether CG has used up those steps, and does not promise to finish in as many again.
bool has_lost_trial(const Forecast& cg, double trial_steps);

}  // namespace wcg
