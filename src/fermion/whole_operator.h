#pragma once

#include "fermion/fermion_operator.h"
#include "solvers/linear_operator.h"

namespace wcg {

/// A Dirac operator M on the whole lattice, in one sweep, and then a spin matrix.
class WholeOperator final : public LinearOperator {
 public:
  explicit WholeOperator(const FermionOperator& dirac, Chirality chirality = Chirality::both)
      : LinearOperator(
            {dirac.backend(), dirac.vectors(Subset::whole), false,
             static_cast<double>(
                 dirac.geometry().lattice_volume() * dirac.action().slices() *
                 (dirac.action().stencil_flops() + 4 * dirac.action().spins() * colours))}),
        dirac_(dirac),
        chirality_(chirality) {
    dirac.tune(static_cast<int>(both_parities.size()));
  }

  const FermionOperator& dirac() const { return dirac_; }

 private:
  Sums multiply(const Field& in, const Update& update, bool adjoint) override {
    return dirac_.apply({Stencil::Form::multiply, &in, nullptr, adjoint, chirality_}, update);
  }

  FermionOperator dirac_;
  Chirality chirality_;
};

}  // namespace wcg
