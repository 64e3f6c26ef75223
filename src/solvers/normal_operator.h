#pragma once

#include <memory>

#include "lattice/backend.h"
#include "solvers/two_sweep_operator.h"

namespace wcg {

/// S^dagger S, for an S that outlives it.
class NormalOperator final : public TwoSweepOperator {
 public:
  NormalOperator(Backend& backend, LinearOperator& s, const FieldShape& shape)
      : s_(s), image_(backend.make_field(shape)) {}

  Sums apply(const Field& in, const Update& update) override {
    s_.apply(in, {.result = image_.get()});
    return second_sweep(in, update);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }

  Curvature first_sweep(const Field& in, double shift) override {
    Update image{.result = image_.get(), .norm2 = true};
    if (shift != 0) image.squares = {{shift, &in}};
    return {s_.apply(in, image)};
  }
  Sums second_sweep(const Field& /*in*/, const Update& update) override {
    return s_.apply_adjoint(*image_, update);
  }

  bool is_positive() const override { return true; }
  double flops() const override { return 2 * s_.flops(); }

 private:
  LinearOperator& s_;
  std::unique_ptr<Field> image_;
};

}  // namespace wcg
