#include "fermion/overlap/kernel_modes.h"

#include <cmath>

#include "fermion/whole_operator.h"

namespace wcg {

// The eigenspaces of H^2 hold both signs of H, and a set of modes may end halfway through one.
// So H is made diagonal within the set, and each vector then keeps its larger part. That step
// divides rounding errors by the eigenvalue, so it is taken only where it lowers the residual.
void separate_signs(const FermionOperator& wilson, Modes& modes) {
  WholeOperator matrix(wilson, Chirality::gamma5);
  VectorSpace space(wilson.backend(), matrix.type());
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
