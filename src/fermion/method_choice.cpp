#include "fermion/method_choice.h"

#include <cmath>

#include "fermion/shared_multigrid.h"

namespace wcg {
namespace {

// In steps of CG or BiCGStab, which both apply the Schur complement twice.
constexpr double set_up_steps = 2500;
constexpr double multigrid_steps_per_digit = 25;
constexpr double least_steps_to_judge = 48;
// A plateau may end at any step, so a forecast is trusted for this multiple of the steps so far.
constexpr double farthest_sight = 8;

double trusted_steps(const Forecast& forecast) {
  return forecast.steps_taken +
         std::min(forecast.steps_left, farthest_sight * forecast.steps_taken);
}

double promised_multigrid_steps(double tolerance) {
  return -multigrid_steps_per_digit * std::log10(tolerance);
}

}  // namespace

// A twisted mass turns the spectrum around the origin, where BiCGStab is slow or breaks down.
bool suits_bicgstab(const Action& action) { return action.takes_kappa() && action.mu == 0; }

bool is_cg_near_its_end(const Forecast& forecast) { return forecast.steps_left < 32; }

bool is_multigrid_cheaper(const SolvePlan& plan, int sources, const Forecast& forecast,
                          const Goal& goal) {
  if (forecast.steps_taken < least_steps_to_judge) return false;
  const double solves =
      goal.like_solves * static_cast<double>(1 + plan.multigrid->lighter_after(plan.action()));
  const double krylov = solves * trusted_steps(forecast) - forecast.steps_taken;
  const double set_up = plan.inherits_multigrid ? 0 : set_up_steps / sources;
  return set_up + solves * promised_multigrid_steps(goal.tolerance) < krylov;
}

bool is_multigrid_cheaper_for_a_force(double cg_steps, double tolerance) {
  return set_up_steps + 2 * promised_multigrid_steps(tolerance) < cg_steps;
}

bool is_bicgstab_stuck(const Forecast& forecast) {
  return forecast.steps_taken >= least_steps_to_judge &&
         forecast.steps_left > 30 * forecast.steps_taken;
}

bool is_multigrid_stuck(const Forecast& forecast) {
  // It gets as long as its set-up took.
  return forecast.steps_taken >= set_up_steps / multigrid_steps_per_digit &&
         forecast.steps_left > 3000;
}

std::optional<double> trial_for_cg(const Forecast& multigrid, const Goal& goal,
                                   double flops_of_cg_step) {
  // CG takes over the solution so far, so it competes only with the steps that are left.
  const double steps_left = trusted_steps(multigrid) - multigrid.steps_taken;
  const double cost = steps_left * multigrid.flops_per_step / flops_of_cg_step;
  if (cost < 8 * promised_multigrid_steps(goal.tolerance)) return std::nullopt;
  return cost / 4;
}

bool has_lost_trial(const Forecast& cg, double trial_steps) {
  return cg.steps_taken > trial_steps && cg.steps_left > trial_steps;
}

}  // namespace wcg
