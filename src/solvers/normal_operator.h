#pragma once

#include "solvers/linear_operator.h"

namespace wcg {

/// S^dagger S, or else S S^dagger, for an S that outlives it.
class NormalOperator final : public LinearOperator {
 public:
  explicit NormalOperator(LinearOperator& s, bool adjoint_first = false)
      : LinearOperator({s.backend(), s.type(), true, 2 * s.flops()}),
        s_(s),
        adjoint_first_(adjoint_first) {}

  Curvature first_sweep(const Field& in, double shift) override {
    Update half{.result = &image(), .norm2 = true};
    if (shift != 0) half.squares = {{shift, &in}};
    return {factor(in, half, adjoint_first_).norm2()};
  }
  Sums second_sweep(const Field& in, double shift, const Update& update) override {
    return factor(image(), with_shift(update, shift, in), !adjoint_first_);
  }

 private:
  Sums multiply(const Field& in, const Update& update, bool /*adjoint*/) override {
    factor(in, {.result = &image()}, adjoint_first_);
    return second_sweep(in, 0, update);
  }
  Sums factor(const Field& in, const Update& update, bool adjoint) {
    return adjoint ? s_.apply_adjoint(in, update) : s_.apply(in, update);
  }

  LinearOperator& s_;
  bool adjoint_first_;
};

}  // namespace wcg
