#pragma once

#include <optional>

#include "solvers/krylov.h"

namespace wcg {

/// Conjugate gradient on a positive matrix S, and otherwise on S S^dagger (Craig's form), whose
/// residual is still that of S and whose vector updates all fuse with the operator.
class ConjugateGradient final : public Krylov {
 public:
  explicit ConjugateGradient(const KrylovSystem& system);

  void restart(Sums residual) override;
  void resume(Sums residual) override { residual_ = residual; }
  Sums step() override;

  double flops_per_step() const override;
  Index patience() const override { return 2000; }

  Sums residual() const { return residual_; }
  /// For a positive matrix, holds p^dagger S p of the last step.
  Sums curvature() const { return curvature_; }

 private:
  KrylovSystem system_;
  std::unique_ptr<Field> direction_;
  /// S p, which only a positive matrix needs to store.
  std::unique_ptr<Field> image_;
  Sums residual_;
  Sums curvature_;
  std::optional<Sums> previous_residual_;
};

}  // namespace wcg
