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

// It is that of M, between the two vectors with their odd sites solved for.
void SchurComplement::add_derivative(LinkDerivative& derivative, double factor, const Field& left,
                                     const Field& right) {
  const bool both_alike = is_positive() && &left == &right;
  const bool has_clover = dirac_.action().has_clover();
  solve_odd_rows(right, false);
  dirac_.add_derivative(derivative, both_alike ? 2 * factor : factor, Parity::even, left, odd());
  if (both_alike) return;
  if (has_clover && !odd_right_) odd_right_ = make_like(odd());
  if (has_clover) copy(odd(), *odd_right_);
  solve_odd_rows(left, true);
  dirac_.add_derivative(derivative, factor, Parity::odd, odd(), right);
  if (!has_clover) return;
  dirac_.add_diagonal_derivative(derivative, factor, left, right);
  dirac_.add_diagonal_derivative(derivative, factor, odd(), *odd_right_);
}

}  // namespace wcg
