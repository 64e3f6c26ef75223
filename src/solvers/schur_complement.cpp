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
  return dirac_->apply({Stencil::Form::multiply, Parity::even, odd_.get(), &in, adjoint}, update);
}

}  // namespace wcg
