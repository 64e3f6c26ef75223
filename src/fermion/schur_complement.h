#pragma once

#include "fermion/fermion_operator.h"

namespace wcg {

/// That of a Dirac operator. For staggered quarks B is anti-Hermitian, and S = mass + B^dagger B /
/// mass is positive.
class SchurComplement final : public EvenSchur {
 public:
  explicit SchurComplement(const FermionOperator& dirac, int sources = 1);

  Curvature first_sweep(const Field& in, double shift) override;
  Sums second_sweep(const Field& in, double shift, const Update& update) override {
    return even_rows(in, with_shift(update, shift, in), false);
  }

  /// Adds that of factor Re(left^dagger S right).
  void add_derivative(LinkDerivative& derivative, double factor, const Field& left,
                      const Field& right);

  const FermionOperator& dirac() const { return dirac_; }

 private:
  FermionOperator dirac_;
  /// For the derivative of a clover term.
  std::unique_ptr<Field> odd_right_;
};

}  // namespace wcg
