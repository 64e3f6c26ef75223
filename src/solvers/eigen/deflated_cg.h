#pragma once

#include "solvers/conjugate_gradient.h"
#include "solvers/eigen/modes.h"
#include "solvers/solve_plan.h"

namespace wcg {

/// The lowest modes of the matrix that CG sees in the even-odd system of `data`: S if that is
/// positive, and otherwise S S^dagger.
Modes modes_for_cg(const Placement& placement, const DiracData& data, int count);

/// Conjugate gradient that solves for those modes directly, at the start and after each correction,
/// and so converges as if they were not there.
class DeflatedCg final : public Krylov {
 public:
  /// `modes` must outlive it.
  DeflatedCg(const KrylovSystem& system, const Modes& modes);

  void restart(Sums /*residual*/) override { cg_.restart(deflate()); }
  void resume(Sums /*residual*/) override { cg_.resume(deflate()); }
  Sums step() override { return cg_.step(); }
  void flush() override { cg_.flush(); }

  double flops_per_step() const override { return cg_.flops_per_step(); }
  Index patience() const override { return cg_.patience(); }

 private:
  Sums deflate();

  KrylovSystem system_;
  const Modes& modes_;
  ConjugateGradient cg_;
  VectorSpace space_;
  std::unique_ptr<Field> combination_;
  std::unique_ptr<Field> step_;
};

}  // namespace wcg
