#pragma once

#include <optional>

#include "hmc/checked_solver.h"
#include "hmc/integrator.h"

namespace wcg {

struct HmcOptions {
  double beta = 0;
  Action action{};
  int flavours = 2;
  /// Falling kappas of heavier Wilson quarks, which split the determinant into ratios.
  std::vector<double> hasenbusch{};
  /// For overlap quarks, the twisted mass of the ghosts that fix the topology.
  double ghost_mu = 0.2;

  /// Of a trajectory.
  double length = 1;
  /// Of the quark forces; by default a guess from the volume and the mass.
  std::optional<int> steps{};
  /// Of the gauge force, in each half of such a step.
  int gauge_steps = 2;
  SolveGoals goals{};
  /// The first trajectories, which are accepted unless they are unstable. Far from equilibrium dH
  /// grows with the volume, and a chain might never leave its start.
  Index unjudged = 0;
  /// For the condensate after each trajectory; 0 leaves it out.
  int noise_vectors = 1;
  RandomOptions random{};

  /// Throws an InputError for options that make no chain.
  void validate() const;
  int steps_on(const Geometry& geometry) const;
};

/// Terms and noise vectors of one trajectory that can each have random numbers of their own.
inline constexpr int streams_per_trajectory = 256;

/// The whole action on its time scales, the coarsest first.
std::vector<TimeScale> make_time_scales(QuarkContext& context, const HmcOptions& options,
                                        int steps);

}  // namespace wcg
