#pragma once

#include "hmc/phase_space.h"
#include "solvers/shifted_solver.h"

namespace wcg {

/// Relative to the norm of the source.
struct SolveGoals {
  double force_tolerance = 1e-6;
  double energy_tolerance = 1e-10;
  /// Of each solve.
  Index max_iterations = 20000;
};

/// What all quark terms of a chain share.
struct QuarkContext {
  PhaseSpace& space;
  SolveGoals goals{};
  /// Of every solve so far.
  Index iterations = 0;
  double solver_seconds = 0;
};

/// Multi-shift CG from a guess of zero, which counts its work and never returns a failed solve.
class CheckedSolver {
 public:
  /// The context and `positive` must outlive the solver.
  CheckedSolver(QuarkContext& context, Purpose purpose, LinearOperator& positive);

  /// Solves (A + shift) x = b for each shift, and for an energy checks the true residuals. Throws a
  /// NumericalError if any is too large.
  void solve(const Field& b, const std::vector<double>& shifts = {0});
  /// By position among the shifts, until the next solve.
  const Field& solution(std::size_t shift = 0) const { return solver_.solution(shift); }

 private:
  void check_residuals(const Field& b, const std::vector<double>& shifts);

  QuarkContext& context_;
  Purpose purpose_;
  LinearOperator& positive_;
  ShiftedSolver solver_;
  std::unique_ptr<Field> residual_;
};

/// Re(a^dagger b), by way of `scratch`. It waits for the back end.
double real_product(const Field& a, const Field& b, Field& scratch);

}  // namespace wcg
