#include "fermion/schur_complement.h"

namespace wcg {
namespace {

double schur_flops(const FermionOperator& dirac, int sources) {
  const int site_flops = 2 * dirac.action().stencil_flops() + 4 * dirac.action().spins() * colours;
  return static_cast<double>(sources * dirac.geometry().lattice_volume() * site_flops) / 2;
}

}  // namespace

SchurComplement::SchurComplement(const FermionOperator& dirac, int sources)
    : LinearOperator({dirac.backend(), dirac.vectors(Subset::even, sources),
                      dirac.action().is_staggered(), schur_flops(dirac, sources)}),
      dirac_(dirac) {
  dirac.tune(sources);
  odd_ = dirac.make_vector(Subset::odd, sources);
}

// The odd sites become -B in / mass, so in^dagger S in = mass (|in|^2 + |odd|^2).
Curvature SchurComplement::first_sweep(const Field& in, double shift) {
  const double mass = dirac_.action().mass;
  const Update odd{.result = odd_.get(), .norm2 = true, .squares = {{1 + shift / mass, &in}}};
  return {dirac_.apply({Stencil::Form::solve, &in}, odd).norm2(), mass};
}

// Each B has a change, with the other one solved for on the odd sites.
void SchurComplement::add_derivative(Field& sum, double factor, const Field& left,
                                     const Field& right) {
  const bool both_alike = is_positive() && &left == &right;
  solve_odd_rows(right, false);
  dirac_.add_derivative(sum, both_alike ? 2 * factor : factor, Parity::even, left, *odd_);
  if (both_alike) return;
  solve_odd_rows(left, true);
  dirac_.add_derivative(sum, factor, Parity::odd, *odd_, right);
}

void SchurComplement::solve_odd_rows(const Field& in, bool adjoint) {
  dirac_.apply({Stencil::Form::solve, &in, nullptr, adjoint}, {.result = odd_.get()});
}

Sums SchurComplement::even_rows(const Field& in, const Update& update, bool adjoint) {
  return dirac_.apply({Stencil::Form::multiply, odd_.get(), &in, adjoint}, update);
}

}  // namespace wcg
