// Jacobi-Davidson corrections: a vector v with value a and residual r loses the solution t of
// (A - a) t = r in the complement of all the modes, where A - a is not negative.

#include "solvers/eigen/refinement.h"

#include <algorithm>
#include <cmath>

#include "core/log.h"
#include "solvers/conjugate_gradient.h"
#include "solvers/descent.h"

namespace wcg {
namespace {

// Single precision may put close eigenvalues in the wrong order.
constexpr int spare_modes = 2;
// A search that needs more is probably lost in a cluster that single precision blurs.
constexpr int rough_restarts = 40;
constexpr double finest_residual = 2e-14;
constexpr double deepest_correction = 1e-4;
constexpr Index longest_correction = 5000;

void settle(const Eigenproblem& precise, Modes& modes) {
  FieldList earlier;
  for (const auto& v : modes.vectors) {
    precise.space.scale(*v, 1 / precise.space.orthogonalise(*v, earlier), *v);
    earlier.push_back(v.get());
  }
  rayleigh_ritz(precise, modes.vectors);
  measure(precise, modes);
}

void correct(const Eigenproblem& rough, const Eigenproblem& precise, Modes& modes, double target) {
  const Vectors rough_modes = rough.space.copies_of(modes.vectors);
  const auto residual = rough.space.make();
  const auto solution = rough.space.make();
  const auto image = rough.space.make();
  const auto exact = precise.space.make();
  double value = 0;
  FunctionOperator matrix(
      rough.matrix.traits(), [&](const Field& in, const Update& update, bool /*adjoint*/) {
        rough.matrix.apply(in, {.result = image.get(), .terms = {{-value, &in}}});
        rough.space.remove(*image, list_of(rough_modes));
        return rough.space.backend().apply(without_operator(update, {{1.0, image.get()}}));
      });
  ConjugateGradient cg(matrix, 1);
  for (std::size_t i = 0; i < modes.vectors.size(); ++i) {
    const double size = modes.residuals[i];
    if (size <= target) continue;
    Field* const v = modes.vectors[i].get();
    precise.matrix.apply(
        *v, {.result = exact.get(), .factor = 1 / size, .terms = {{-modes.values[i] / size, v}}});
    copy(*exact, *residual);
    rough.space.remove(*residual, list_of(rough_modes));
    value = modes.values[i];
    const double fall = std::max(0.3 * target / size, deepest_correction);
    modes.applications +=
        PlainSolver(cg).solve(*residual, *solution, {fall, longest_correction, 1.0}).iterations;
    copy(*solution, *exact);
    precise.space.backend().apply({.result = v, .terms = {{1.0, v}, {-size, exact.get()}}});
  }
}

Modes find_and_refine(const Eigenproblem& rough, const Eigenproblem& precise,
                      const ModeGoal& goal) {
  ModeGoal wider = goal;
  wider.count = std::max(goal.count, std::min(goal.count + spare_modes, room_for_modes(rough)));
  wider.most_restarts = rough_restarts + 2 * goal.count;
  Modes modes = lowest_modes(rough, wider);
  modes.vectors = precise.space.copies_of(modes.vectors);
  const double target = std::max(goal.tolerance, finest_residual * modes.upper);

  for (double before = modes.upper;;) {
    settle(precise, modes);
    const double worst =
        *std::max_element(modes.residuals.begin(), modes.residuals.begin() + goal.count);
    log::debug("in double precision, the modes' residuals reach {:.1e}", worst);
    if (worst <= target) break;
    if (!(worst < before / 2)) {
      throw NumericalError("the corrections stalled at a residual of {:.1e}", worst);
    }
    before = worst;
    correct(rough, precise, modes, target);
  }
  modes.keep_lowest(goal.count);
  return modes;
}

}  // namespace

Modes refined_modes(const Eigenproblem& rough, const Eigenproblem& precise, const ModeGoal& goal) {
  try {
    return find_and_refine(rough, precise, goal);
  } catch (const NumericalError& error) {
    log::debug("{}", error.what());
    log::warning("single precision cannot tell the low modes apart; starting again in double");
    return lowest_modes(precise, goal);
  }
}

}  // namespace wcg
