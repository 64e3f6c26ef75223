#pragma once

#include <memory>

#include "lattice/backend.h"
#include "lattice/quark_field.h"
#include "solvers/linear_operator.h"

// A vector on the whole lattice is a Field with two sources: the even sites and the odd ones.
namespace wcg {

inline FieldShape whole_shape(int spins, Precision precision) { return {spins, 2, precision}; }

/// Of one source of `quarks`.
std::unique_ptr<Field> upload_whole(Backend& backend, const QuarkField& quarks, Precision precision,
                                    int source = 0);
QuarkField download_whole(Backend& backend, const Field& whole);

/// A Dirac operator M on the whole lattice, in one sweep.
class WholeOperator final : public LinearOperator {
 public:
  WholeOperator(Backend& backend, const DiracData& data, const Storage& storage);

  Sums apply(const Field& in, const Update& update) override {
    return apply(in, update, false, Chirality::both);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override {
    return apply(in, update, true, Chirality::both);
  }
  Sums apply(const Field& in, const Update& update, bool adjoint, Chirality chirality) {
    return dirac_->apply({Stencil::Form::whole, Parity::even, &in, nullptr, adjoint, chirality},
                         update);
  }
  /// With A in place of M. For the Wilson action that leaves the spin matrix alone.
  Sums apply_diagonal(const Field& in, const Update& update, Chirality chirality) {
    return dirac_->apply(
        {Stencil::Form::whole, Parity::even, &in, nullptr, false, chirality, false}, update);
  }

  bool is_positive() const override { return false; }
  double flops() const override { return flops_; }
  const FieldShape& shape() const { return shape_; }

 private:
  std::unique_ptr<Dirac> dirac_;
  FieldShape shape_;
  double flops_;
};

}  // namespace wcg
