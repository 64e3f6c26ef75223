#pragma once

#include <optional>

#include "solvers/eigen/modes.h"

namespace wcg {

struct ModeGoal {
  int count;
  /// On each residual. It is raised to what rounding allows.
  double tolerance = 0;
  /// A bound on the spectrum, for a positive matrix so costly that no polynomial would pay.
  std::optional<double> unfiltered_upper{};
  /// Of the whole search.
  int most_restarts = 2000;
};

/// The lowest eigenpairs, each as often as it occurs, by thick-restart Lanczos on a Chebyshev
/// polynomial of the matrix. Throws an InputError if the lattice is too small for so many, and a
/// NumericalError if they do not converge.
Modes lowest_modes(const Eigenproblem& problem, const ModeGoal& goal);

/// The largest eigenvalue, given a bound on it. `tolerance` is as in a ModeGoal.
double highest_eigenvalue(const Eigenproblem& problem, double upper, double tolerance);

/// The same from below and to about 1%, by a few steps from `start`.
double rough_highest_eigenvalue(const Eigenproblem& problem, const Field& start);

/// The most modes that can be asked for.
int room_for_modes(const Eigenproblem& problem);

}  // namespace wcg
