#include "solvers/schur_complement.h"

namespace wcg {

SchurComplement::SchurComplement(Backend& backend, const DiracData& data, const Storage& storage,
                                 int sources)
    : action_(data.action),
      sites_(sources * backend.geometry().lattice_volume() / 2),
      dirac_(backend.make_dirac(data, storage, sources)),
      odd_(backend.make_field({action_.spins(), sources, storage.precision})) {}

double SchurComplement::flops() const {
  const int sum_flops = 4 * odd_->shape().components();
  return static_cast<double>(sites_ * (2 * action_.stencil_flops() + sum_flops));
}

Sums SchurComplement::apply(const Field& in, const Update& update, bool adjoint) {
  dirac_->apply({Stencil::Form::solve, Parity::odd, &in, nullptr, adjoint}, {.result = odd_.get()});
  return even_rows(in, update, adjoint);
}

// The odd sites become -B in / mass, so in^dagger S in = mass (|in|^2 + |odd|^2).
Curvature SchurComplement::first_sweep(const Field& in, double shift) {
  const Update odd{
      .result = odd_.get(), .norm2 = true, .squares = {{1 + shift / action_.mass, &in}}};
  return {dirac_->apply({Stencil::Form::solve, Parity::odd, &in}, odd), action_.mass};
}

Sums SchurComplement::even_rows(const Field& in, const Update& update, bool adjoint) {
  return dirac_->apply({Stencil::Form::multiply, Parity::even, odd_.get(), &in, adjoint}, update);
}

}  // namespace wcg
