#include "fermion/domain_wall.h"

#include <cmath>

namespace wcg {
namespace {

/// Of a0 + a1 T. Its geometric series closes, since T^ls is the wall's factor.
SlicePolynomial inverse_of_linear(double a0, double a1, int ls, double wall_factor) {
  const double ratio = -a1 / a0;
  SlicePolynomial inverse{{1 / (a0 * (1 - wall_factor * std::pow(ratio, ls)))}, wall_factor};
  for (int k = 1; k < ls; ++k) inverse.coefficients.push_back(ratio * inverse.coefficients.back());
  return inverse;
}

/// (b + c T) p, for a p with every power.
SlicePolynomial linear_times(double b, double c, const SlicePolynomial& p) {
  SlicePolynomial product{{}, p.wall_factor};
  double before = p.wall_factor * p.coefficients.back();
  for (const double coefficient : p.coefficients)
    product.coefficients.push_back(b * coefficient + c * std::exchange(before, coefficient));
  return product;
}

/// Adds `factor` times the spins of one chirality, from one element of a field to one of another.
void add_chiral_half(QuarkField& to, int to_element, double factor, Chirality chirality,
                     const QuarkField& from, int from_element) {
  const std::array weights = weights_of(chirality);
  for (const Parity parity : both_parities) {
    const Complex* in = from.half(parity).site(0, from_element);
    Complex* out = to.half(parity).site(0, to_element);
    parallel_for(to.geometry().half_volume() * to.type().components(),
                 [&](Index i) { out[i] += factor * weights[i / 2 % 2] * in[i]; });
  }
}

}  // namespace

DomainWall::DomainWall(FermionOperator wilson, const Action& action)
    : wilson_(std::move(wilson)), fifth_(action.fifth) {
  const auto [m5, ls, b, c] = fifth_;
  const double a0 = b * (4 - m5) + 1;
  const double a1 = c * (4 - m5) - 1;
  k_ = {{b, c}, -action.mass};
  a_minus_k_ = {{a0 - b, a1 - c}, -action.mass};
  a_inverse_ = inverse_of_linear(a0, a1, ls, -action.mass);
  g_ = linear_times(b, c, a_inverse_);
}

// M is 1 within a site, like the Wilson operator, so that serves for both forms of a stencil.
// NOLINTNEXTLINE(misc-no-recursion): into the Wilson operator.
Sums DomainWall::apply(const Stencil& stencil, const Update& update) {
  const Field& neighbours = *stencil.neighbours;
  if (stencil.is_whole()) return apply_whole(neighbours, update, stencil.adjoint);
  Backend& backend = wilson_.backend();
  if (!stencil.adjoint) {
    Field& mixed = scratch(neighbours.type());
    backend.apply(SliceStencil{g_, neighbours}, {.result = &mixed});
    return wilson_.apply({stencil.form, &mixed, stencil.local}, update);
  }
  Field& hopped = scratch(neighbours.type().on(subset_of(stencil.parity())));
  wilson_.apply({stencil.form, &neighbours, nullptr, true}, {.result = &hopped});
  return backend.apply(SliceStencil{g_, hopped, true},
                       stencil.local != nullptr ? with_shift(update, 1, *stencil.local) : update);
}

// D = (1 - H / 2) K + (A - K)
// NOLINTNEXTLINE(misc-no-recursion): into the Wilson operator.
Sums DomainWall::apply_whole(const Field& in, const Update& update, bool adjoint) {
  Backend& backend = wilson_.backend();
  Field& halfway = scratch(in.type());
  Field& rest = scratch(in.type(), 1);
  backend.apply(SliceStencil{a_minus_k_, in, adjoint}, {.result = &rest});
  if (adjoint) {
    wilson_.apply({Stencil::Form::multiply, &in, nullptr, true}, {.result = &halfway});
    return backend.apply(SliceStencil{k_, halfway, true}, with_shift(update, 1, rest));
  }
  backend.apply(SliceStencil{k_, in}, {.result = &halfway});
  return wilson_.apply({Stencil::Form::multiply, &halfway}, with_shift(update, 1, rest));
}

// (1 - c D_W) on P+ eta at the first wall and on P- eta at the last,
// with D_W = 3 - m5 + (1 - H / 2).
QuarkField DomainWall::import_source(const QuarkField& eta) const {
  QuarkField source(eta.geometry(), eta.spins(), eta.sources(), fifth_.ls);
  for (int n = 0; n < eta.sources(); ++n) {
    for (const auto& [chirality, s] :
         {std::pair(Chirality::positive, 0), {Chirality::negative, fifth_.ls - 1}}) {
      QuarkField half(eta.geometry(), eta.spins());
      add_chiral_half(half, 0, 1, chirality, eta, n);
      const int wall = n * fifth_.ls + s;
      add_chiral_half(source, wall, 1 - fifth_.c * (3 - fifth_.m5), Chirality::both, half, 0);
      add_chiral_half(source, wall, -fifth_.c, Chirality::both, wilson_.times(half), 0);
    }
  }
  return source;
}

ExportedSolution DomainWall::export_solution(const QuarkField& chi) const {
  QuarkField psi(chi.geometry(), chi.type());
  for (const Parity parity : both_parities)
    wilson_.backend().apply(SliceStencil{a_inverse_, chi.half(parity)},
                            {.result = &psi.half(parity)});
  // P- psi_s + P+ psi_(s - 1), around the end for the quark.
  const auto between = [&, ls = fifth_.ls](int s) {
    QuarkField quarks(chi.geometry(), chi.spins(), chi.sources());
    for (int n = 0; n < chi.sources(); ++n) {
      add_chiral_half(quarks, n, 1, Chirality::negative, psi, n * ls + s);
      add_chiral_half(quarks, n, 1, Chirality::positive, psi, n * ls + (s + ls - 1) % ls);
    }
    return quarks;
  };
  return {between(0), between(fifth_.ls / 2)};
}

Field& DomainWall::scratch(const FieldType& type, int n) {
  for (const auto& field : scratch_[n]) {
    if (field->type() == type) return *field;
  }
  return *scratch_[n].emplace_back(wilson_.backend().make_field(type));
}

}  // namespace wcg
