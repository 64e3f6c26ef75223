#include "fermion/schur_complement.h"

namespace wcg {

SchurComplement::SchurComplement(const FermionOperator& dirac, int sources)
    : EvenSchur(dirac.rows(), sources, dirac.action().is_staggered()), dirac_(dirac) {
  dirac.tune(sources);
}

// The odd sites become -B in / mass, so in^dagger S in = mass (|in|^2 + |odd|^2).
Curvature SchurComplement::first_sweep(const Field& in, double shift) {
  const double mass = dirac_.action().mass;
  const Update update{.result = &odd(), .norm2 = true, .squares = {{1 + shift / mass, &in}}};
  return {dirac_.apply({Stencil::Form::solve, &in}, update).norm2(), mass};
}

// Each B has a change, with the other one solved for on the odd sites.
void SchurComplement::add_derivative(Field& sum, double factor, const Field& left,
                                     const Field& right) {
  const bool both_alike = is_positive() && &left == &right;
  solve_odd_rows(right, false);
  dirac_.add_derivative(sum, both_alike ? 2 * factor : factor, Parity::even, left, odd());
  if (both_alike) return;
  solve_odd_rows(left, true);
  dirac_.add_derivative(sum, factor, Parity::odd, odd(), right);
}

}  // namespace wcg
