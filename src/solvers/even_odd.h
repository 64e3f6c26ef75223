#pragma once

#include "solvers/linear_operator.h"

namespace wcg {

/// Any M = A + B, where A acts within a site and B joins sites of opposite parity.
struct EvenOddOperator {
  Backend* backend;
  /// Of one source on the even sites.
  FieldType vectors;
  /// Of its Schur complement, for one source.
  double flops;
  std::function<Sums(const Stencil&, const Update&)> apply;

  /// On both parities.
  void multiply(const Field& in, Field& out) const {
    for (const Parity parity : both_parities) {
      apply({Stencil::Form::multiply, &in.part(opposite(parity)), &in.part(parity)},
            {.result = &out.part(parity)});
    }
  }
};

/// S = A - B A^-1 B on the even sites. Once the odd sites solve their own rows, the residual of S
/// is the residual of the full system.
class EvenSchur : public LinearOperator {
 public:
  explicit EvenSchur(const EvenOddOperator& rows, int sources = 1, bool is_positive = false)
      : LinearOperator(
            {*rows.backend, rows.vectors.times(sources), is_positive, sources * rows.flops}),
        rows_(rows),
        odd_(backend().make_field(type().on(Subset::odd))) {}

 protected:
  void solve_odd_rows(const Field& in, bool adjoint) {
    rows_.apply({Stencil::Form::solve, &in, nullptr, adjoint}, {.result = odd_.get()});
  }
  Sums even_rows(const Field& in, const Update& update, bool adjoint) {
    return rows_.apply({Stencil::Form::multiply, odd_.get(), &in, adjoint}, update);
  }
  Field& odd() const { return *odd_; }

 private:
  Sums multiply(const Field& in, const Update& update, bool adjoint) override {
    solve_odd_rows(in, adjoint);
    return even_rows(in, update, adjoint);
  }

  EvenOddOperator rows_;
  std::unique_ptr<Field> odd_;
};

}  // namespace wcg
