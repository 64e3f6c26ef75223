#include "solvers/eigen/deflated_cg.h"

#include "solvers/eigen/lanczos.h"
#include "solvers/normal_operator.h"
#include "solvers/schur_complement.h"

namespace wcg {
namespace {

// Each correction deflates again, so more digits would not be used.
constexpr double deflation_tolerance = 1e-7;

class Adjoint final : public LinearOperator {
 public:
  explicit Adjoint(LinearOperator& matrix) : matrix_(matrix) {}

  Sums apply(const Field& in, const Update& update) override {
    return matrix_.apply_adjoint(in, update);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override {
    return matrix_.apply(in, update);
  }
  bool is_positive() const override { return matrix_.is_positive(); }
  double flops() const override { return matrix_.flops(); }

 private:
  LinearOperator& matrix_;
};

}  // namespace

Modes modes_for_cg(const Placement& placement, const DiracData& data, int count) {
  Backend& backend = *placement.backend;
  VectorSpace space(backend, {data.action.spins(), 1, placement.storage.precision});
  SchurComplement schur(backend, data, placement.storage, 1);
  if (schur.is_positive()) return lowest_modes({space, schur}, {count, deflation_tolerance});
  Adjoint adjoint(schur);
  NormalOperator normal(backend, adjoint, space.shape());
  return lowest_modes({space, normal}, {count, deflation_tolerance});
}

DeflatedCg::DeflatedCg(const KrylovSystem& system, const Modes& modes)
    : system_(system),
      modes_(modes),
      cg_(system),
      space_(system.backend, system.increment.shape()),
      combination_(space_.make()),
      step_(space_.make()) {}

Sums DeflatedCg::deflate() {
  const FieldList basis = list_of(modes_.vectors);
  std::vector<Complex> weights = space_.dots(basis, system_.residual);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    // A value no larger than its own error could give a step of any length.
    const bool known = modes_.values[i] > modes_.residuals[i];
    weights[i] = known ? weights[i] / modes_.values[i] : 0;
  }
  if (system_.matrix.is_positive()) {
    space_.combine(*step_, basis, weights);
  } else {
    space_.combine(*combination_, basis, weights);
    system_.matrix.apply_adjoint(*combination_, {.result = step_.get()});
  }
  Field* const x = &system_.increment;
  Field* const r = &system_.residual;
  system_.backend.apply({.result = x, .terms = {{1.0, x}, {1.0, step_.get()}}});
  return system_.matrix.apply(*step_,
                              {.result = r, .factor = -1.0, .terms = {{1.0, r}}, .norm2 = true});
}

}  // namespace wcg
