#pragma once

#include <optional>
#include <vector>

#include "solvers/krylov.h"

namespace wcg {

/// The stabilised biconjugate gradient. It usually needs under half the iterations of CG, but it
/// can break down.
class BiCgStab final : public Krylov {
 public:
  /// `twisted` says that the matrix has a twisted mass.
  BiCgStab(const KrylovSystem& system, bool twisted);

  void restart(Sums residual) override;
  void resume(Sums residual) override;
  Sums step() override;

  double flops_per_step() const override;
  Index patience() const override { return 150; }
  bool is_fragile() const override { return true; }

 private:
  /// Factors on the parts of the omega that would minimise the residual.
  struct Stretch {
    double real = 1;
    double imaginary = 1;
  };
  struct Omega {
    Sums t;
    Stretch stretch;

    /// Appends factor * omega * field.
    void add_to(std::vector<Term>& terms, const Coefficient& factor, const Field* field) const;
  };
  /// Of the last step.
  struct Previous {
    Sum shadow_v;
    Omega omega;
  };

  KrylovSystem system_;
  Stretch late_stretch_;
  std::unique_ptr<Field> shadow_;
  std::unique_ptr<Field> p_;
  std::unique_ptr<Field> v_;
  std::unique_ptr<Field> t_;
  /// shadow^dagger r
  Sum rho_;
  std::optional<Previous> previous_;
  Index steps_ = 0;
};

}  // namespace wcg
