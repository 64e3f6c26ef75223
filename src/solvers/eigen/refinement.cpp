// Jacobi-Davidson corrections: a vector v with value a and residual r loses the solution t of
// (A - a) t = r in the complement of all the modes, where A - a is not negative.

#include "solvers/eigen/refinement.h"

#include <algorithm>
#include <cmath>

#include "core/log.h"
#include "solvers/eigen/stepwise_cg.h"

namespace wcg {
namespace {

// Single precision may put close eigenvalues in the wrong order.
constexpr int spare_modes = 2;
// A search that needs more is probably lost in a cluster that single precision blurs.
constexpr int rough_restarts = 40;
constexpr double finest_residual = 2e-14;
constexpr double deepest_correction = 1e-4;
constexpr Index longest_correction = 5000;

class CorrectionMatrix final : public LinearOperator {
 public:
  CorrectionMatrix(const Eigenproblem& problem, FieldList modes, double value)
      : problem_(problem), modes_(std::move(modes)), value_(value), image_(problem.space.make()) {}

  Sums apply(const Field& in, const Update& update) override {
    problem_.matrix.apply(in, {.result = image_.get(), .terms = {{-value_, &in}}});
    problem_.space.remove(*image_, modes_);
    Update rest = update;
    rest.factor = 1.0;
    rest.terms.push_back({update.factor, image_.get()});
    return problem_.space.backend().apply(rest);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
  bool is_positive() const override { return true; }
  double flops() const override { return problem_.matrix.flops(); }

 private:
  Eigenproblem problem_;
  FieldList modes_;
  double value_;
  std::unique_ptr<Field> image_;
};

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
  Backend& near = rough.space.backend();
  Backend& far = precise.space.backend();
  const Vectors rough_modes = rough.space.fetch_all(far, modes.vectors);
  const auto residual = rough.space.make();
  const auto solution = rough.space.make();
  const auto exact = precise.space.make();
  StepwiseCg cg(rough.space);
  for (std::size_t i = 0; i < modes.vectors.size(); ++i) {
    const double size = modes.residuals[i];
    if (size <= target) continue;
    Field* const v = modes.vectors[i].get();
    precise.matrix.apply(
        *v, {.result = exact.get(), .factor = 1 / size, .terms = {{-modes.values[i] / size, v}}});
    rough.space.fetch(*residual, far, *exact);
    rough.space.remove(*residual, list_of(rough_modes));
    CorrectionMatrix matrix(rough, list_of(rough_modes), modes.values[i]);
    const double fall = std::max(0.3 * target / size, deepest_correction);
    modes.applications +=
        std::ssize(cg.solve(matrix, *residual, *solution, fall, longest_correction).residuals);
    precise.space.fetch(*exact, near, *solution);
    far.apply({.result = v, .terms = {{1.0, v}, {-size, exact.get()}}});
  }
}

Modes find_and_refine(const Eigenproblem& rough, const Eigenproblem& precise,
                      const ModeGoal& goal) {
  ModeGoal wider = goal;
  wider.count = std::max(goal.count, std::min(goal.count + spare_modes, room_for_modes(rough)));
  wider.most_restarts = rough_restarts + 2 * goal.count;
  Modes modes = lowest_modes(rough, wider);
  modes.vectors = precise.space.fetch_all(rough.space.backend(), modes.vectors);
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
