#pragma once

#include "solvers/conjugate_gradient.h"
#include "solvers/eigen/modes.h"

namespace wcg {

/// The lowest modes of the matrix that CG sees: S if that is positive, and otherwise S S^dagger.
Modes modes_for_cg(LinearOperator& s, int count);

/// Conjugate gradient that solves for those modes directly, at the start and after each correction,
/// and so converges as if they were not there.
class DeflatedCg final : public ConjugateGradient {
 public:
  /// `modes` must outlive it.
  DeflatedCg(LinearOperator& matrix, const Modes& modes);

  void restart(const Sums& /*norm*/) override { ConjugateGradient::restart(deflate()); }
  void resume(const Sums& /*norm*/) override { ConjugateGradient::resume(deflate()); }

 private:
  Sums deflate();

  const Modes& modes_;
  VectorSpace space_;
  std::unique_ptr<Field> combination_;
  std::unique_ptr<Field> step_;
};

}  // namespace wcg
