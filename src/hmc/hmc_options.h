#pragma once

#include <optional>

#include "gauge/gauge_action.h"
#include "hmc/checked_solver.h"
#include "hmc/integrator.h"

namespace wcg {

/// Flavours of one mass.
struct SeaQuark {
  Action action;
  int flavours = 2;
};

struct HmcOptions {
  double beta = 0;
  /// They differ only in kappa, mass, mu and the Naik epsilon.
  std::vector<SeaQuark> quarks{};
  GaugeAction gauge_action = GaugeAction::wilson;
  /// Falling kappas of heavier quarks, which split the determinant of the first two flavours of a
  /// Wilson type into ratios.
  std::vector<double> hasenbusch{};
  /// For overlap quarks, the twisted mass of the ghosts that fix the topology.
  double ghost_mu = 0.2;

  /// Of a trajectory.
  double length = 1;
  /// Of the integrator: 2 or 4.
  int order = 2;
  /// Of the coarsest time scale; by default a guess, which the `tuned` trajectories improve.
  std::optional<int> steps{};
  /// For each of `hasenbusch`: those of its time scale between two kicks of the one before, or 0 to
  /// join that.
  std::vector<int> hasenbusch_steps{};
  /// The same for the gauge force.
  std::optional<int> gauge_steps{};
  /// Whether the force of the first term takes multigrid; by default the `tuned` trajectories
  /// decide.
  std::optional<bool> multigrid{};
  SolveGoals goals{};
  /// The first trajectories, which are accepted unless they are unstable. Far from equilibrium dH
  /// grows with the volume, and a chain might never leave its start.
  Index unjudged = 0;
  /// The first trajectories, unjudged ones included, during which the steps and the solver may
  /// change.
  Index tuned = 0;
  /// For the condensate after each trajectory; 0 leaves it out.
  int noise_vectors = 1;
  RandomOptions random{};

  /// Throws an InputError for options that make no chain.
  void validate() const;
  const Action& action() const { return quarks.front().action; }
  /// As given, or else the defaults.
  int steps_on(const Geometry& geometry) const;
  std::vector<int> steps_of_hasenbusch() const;
  int steps_of_gauge_force() const;
};

/// Terms and noise vectors of one trajectory that can each have random numbers of their own.
inline constexpr int streams_per_trajectory = 256;

/// Such as "iwasaki gauge action, beta 2.1; 2 flavours of clover, kappa 0.137, ...".
std::string action_text(const HmcOptions& options);

/// The whole action on its time scales, the coarsest first.
std::vector<TimeScale> make_time_scales(QuarkContext& context, const HmcOptions& options,
                                        int steps);

}  // namespace wcg
