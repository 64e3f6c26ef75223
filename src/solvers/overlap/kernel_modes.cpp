#include "solvers/overlap/kernel_modes.h"

#include <cmath>

#include "solvers/whole_operator.h"

namespace wcg {
namespace {

/// H = gamma5 W
class HermitianKernel final : public LinearOperator {
 public:
  explicit HermitianKernel(WholeOperator& wilson) : wilson_(wilson) {}

  Sums apply(const Field& in, const Update& update) override {
    return wilson_.apply(in, update, false, Chirality::gamma5);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
  bool is_positive() const override { return false; }
  double flops() const override { return wilson_.flops(); }

 private:
  WholeOperator& wilson_;
};

}  // namespace

// The eigenspaces of H^2 hold both signs of H, and a set of modes may end halfway through one.
// So H is made diagonal within the set, and each vector then keeps its larger part. That step
// divides rounding errors by the eigenvalue, so it is taken only where it lowers the residual.
void separate_signs(const Placement& placement, const DiracData& wilson, Modes& modes) {
  WholeOperator dirac(*placement.backend, wilson, placement.storage);
  VectorSpace space(*placement.backend, dirac.shape());
  HermitianKernel matrix(dirac);
  const Eigenproblem kernel{space, matrix};
  rayleigh_ritz(kernel, modes.vectors);
  const auto scratch = space.make();
  auto part = space.make();
  for (auto& v : modes.vectors) {
    const Quotient mixed = rayleigh_quotient(kernel, *v, *scratch);
    const double eigenvalue = std::copysign(std::hypot(mixed.value, mixed.residual), mixed.value);
    matrix.apply(*v, {.result = part.get(), .terms = {{eigenvalue, v.get()}}});
    space.scale(*part, 1 / space.norm(*part), *part);
    if (rayleigh_quotient(kernel, *part, *scratch).residual < mixed.residual) {
      std::swap(v, part);
    }
  }
  measure(kernel, modes);
}

}  // namespace wcg
