#pragma once

#include <vector>

#include "fermion/quark_solver.h"

namespace wcg {

struct Propagator {
  QuarkField x;
  /// Of all the solves together; the history is the first one's.
  SolveResult result;
  /// The iterations of the solve that took the most, which is what their limit applies to.
  Index longest_solve = 0;
  /// Why the first solve that failed did so.
  std::string failure{};
  /// Times at which the residual is still above the tolerance, relative to the solution there.
  std::vector<int> inexact_slices{};
  /// As in ExportedSolution.
  std::optional<QuarkField> midpoint{};
};

/// What the tolerance is measured against. A small residual overall says nothing of the far time
/// slices of a heavy quark, which are smaller still; `each_slice` refines the solution until every
/// slice's residual is also within the tolerance of that slice's own size. If the iterations run
/// out before that, the solve has not converged.
enum class Accuracy { overall, each_slice };

/// Solves for each of `sources`, whose number must be a multiple of what the solver takes at once.
Propagator solve_propagator(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            Accuracy accuracy, const QuarkField* guess = nullptr);

/// The same for solutions that are handed to the user, with a warning for slices that rounding puts
/// out of reach.
Propagator solve_each_slice(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            const QuarkField* guess = nullptr);

/// How far the first of `x` are from solving for the first of `sources`, relative to their size.
double misfit(QuarkSolver& solver, const QuarkField& sources, const QuarkField& x,
              const Goal& goal);

}  // namespace wcg
