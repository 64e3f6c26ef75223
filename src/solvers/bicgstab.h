#pragma once

#include <optional>

#include "solvers/krylov.h"

namespace wcg {

/// The stabilised biconjugate gradient. It usually needs under half the iterations of CG, but it
/// can break down.
class BiCgStab final : public Krylov {
 public:
  explicit BiCgStab(LinearOperator& matrix);

  void restart(const Sums& norm) override;
  void resume(const Sums& norm) override;
  Sums step() override;

  double flops_per_step() const override;
  Index patience() const override { return 150; }

 private:
  /// Of the last step.
  struct Previous {
    Sum shadow_v;
    Sums t;
  };

  std::unique_ptr<Field> shadow_;
  std::unique_ptr<Field> p_;
  std::unique_ptr<Field> v_;
  std::unique_ptr<Field> t_;
  /// shadow^dagger r
  Sum rho_;
  std::optional<Previous> previous_;
};

}  // namespace wcg
