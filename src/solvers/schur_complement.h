#pragma once

#include <memory>

#include "lattice/backend.h"
#include "solvers/two_sweep_operator.h"

namespace wcg {

/// S = A - B A^-1 B on the even sites, for a Dirac operator M = A + B. Once the odd sites solve
/// their own rows, the residual of S is the residual of the full system.
class SchurComplement final : public TwoSweepOperator {
 public:
  SchurComplement(Backend& backend, const DiracData& data, const Storage& storage, int sources);

  Sums apply(const Field& in, const Update& update) override { return apply(in, update, false); }
  Sums apply_adjoint(const Field& in, const Update& update) override {
    return apply(in, update, true);
  }

  Curvature first_sweep(const Field& in, double shift) override;
  Sums second_sweep(const Field& in, const Update& update) override {
    return even_rows(in, update, false);
  }

  /// For staggered quarks B is anti-Hermitian, and S = mass + B^dagger B / mass.
  bool is_positive() const override { return action_.is_staggered(); }
  double flops() const override;

 private:
  Sums apply(const Field& in, const Update& update, bool adjoint);
  Sums even_rows(const Field& in, const Update& update, bool adjoint);

  Action action_;
  Index sites_;
  std::unique_ptr<Dirac> dirac_;
  std::unique_ptr<Field> odd_;
};

}  // namespace wcg
