#pragma once

#include "fermion/fermion_operator.h"
#include "solvers/linear_operator.h"

namespace wcg {

/// S = A - B A^-1 B on the even sites, for a Dirac operator M = A + B. Once the odd sites solve
/// their own rows, the residual of S is the residual of the full system. For staggered quarks B is
/// anti-Hermitian, and S = mass + B^dagger B / mass is positive.
class SchurComplement final : public LinearOperator {
 public:
  explicit SchurComplement(const FermionOperator& dirac, int sources = 1);

  Curvature first_sweep(const Field& in, double shift) override;
  Sums second_sweep(const Field& in, double shift, const Update& update) override {
    return even_rows(in, with_shift(update, shift, in), false);
  }

  /// Adds to `sum` the derivative of factor Re(left^dagger S right), if A does not depend on the
  /// links.
  void add_derivative(Field& sum, double factor, const Field& left, const Field& right);

  const FermionOperator& dirac() const { return dirac_; }

 private:
  Sums multiply(const Field& in, const Update& update, bool adjoint) override {
    solve_odd_rows(in, adjoint);
    return even_rows(in, update, adjoint);
  }
  void solve_odd_rows(const Field& in, bool adjoint);
  Sums even_rows(const Field& in, const Update& update, bool adjoint);

  FermionOperator dirac_;
  std::unique_ptr<Field> odd_;
};

}  // namespace wcg
