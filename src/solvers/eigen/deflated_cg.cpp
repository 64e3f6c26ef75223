#include "solvers/eigen/deflated_cg.h"

#include "solvers/eigen/lanczos.h"
#include "solvers/normal_operator.h"

namespace wcg {

Modes modes_for_cg(LinearOperator& s, int count) {
  // Each correction deflates again, so more digits would not be used.
  const ModeGoal goal{count, 1e-7};
  VectorSpace space(s.backend(), s.type());
  NormalOperator normal(s, /*adjoint_first=*/true);
  return lowest_modes({space, s.is_positive() ? s : normal}, goal);
}

DeflatedCg::DeflatedCg(LinearOperator& matrix, const Modes& modes)
    : ConjugateGradient(matrix),
      modes_(modes),
      space_(backend(), increment().type()),
      combination_(space_.make()),
      step_(space_.make()) {}

Sums DeflatedCg::deflate() {
  const FieldList basis = list_of(modes_.vectors);
  std::vector<Complex> weights = space_.dots(basis, residual());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    // A value no larger than its own error could give a step of any length.
    const bool known = modes_.values[i] > modes_.residuals[i];
    weights[i] = known ? weights[i] / modes_.values[i] : 0;
  }
  if (matrix().is_positive()) {
    space_.combine(*step_, basis, weights);
  } else {
    space_.combine(*combination_, basis, weights);
    matrix().apply_adjoint(*combination_, {.result = step_.get()});
  }
  Field* const x = &increment();
  Field* const r = &residual();
  backend().apply({.result = x, .terms = {{1.0, x}, {1.0, step_.get()}}});
  return matrix().apply(*step_, {.result = r, .factor = -1.0, .terms = {{1.0, r}}, .norm2 = true});
}

}  // namespace wcg
