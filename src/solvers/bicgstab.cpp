#include "solvers/bicgstab.h"

namespace wcg {
namespace {

// Near the critical mass, the omega that minimises the residual is often small. Each small one
// turns the residual further from the shadow, until their dot product is all rounding. These
// factors on its parts do best against that; up to 2, a step still cannot raise the residual.
constexpr double real_stretch = 1.2;
constexpr double imaginary_stretch = 2;
// A solve that takes fewer steps for each digit gains nothing by them.
constexpr double slow_pace = 12;

}  // namespace

void BiCgStab::Omega::add_to(std::vector<Term>& terms, const Coefficient& factor,
                             const Field* field) const {
  const double real = stretched ? real_stretch : 1;
  const double imaginary = stretched ? imaginary_stretch : 1;
  terms.push_back({imaginary * factor * (t.dot() / t.norm2()), field});
  terms.push_back({(real - imaginary) * factor * (t.real_dot() / t.norm2()), field});
}

BiCgStab::BiCgStab(LinearOperator& matrix)
    : Krylov(matrix),
      shadow_(matrix.make_vector()),
      p_(matrix.make_vector()),
      v_(matrix.make_vector()),
      t_(matrix.make_vector()) {}

void BiCgStab::restart(const Sums& norm) {
  backend().apply({.result = shadow_.get(), .terms = {{1.0, &residual()}}});
  rho_ = norm.norm2();
  previous_.reset();
}

void BiCgStab::resume(const Sums& /*norm*/) {
  // t is free between steps.
  const Update copy{.result = t_.get(), .terms = {{1.0, &residual()}}, .dot_with = shadow_.get()};
  rho_ = backend().apply(copy).conjugate_dot();
}

Sums BiCgStab::step() {
  Field* const r = &residual();
  Field* const p = p_.get();
  Field* const v = v_.get();
  Field* const t = t_.get();

  // p = r + beta (p - omega v), times omega: its length is free, and beta divides by omega.
  Update turn{.result = p};
  if (previous_) {
    const Coefficient beta_omega = rho_ / previous_->shadow_v;
    turn.terms.push_back({beta_omega, p});
    previous_->omega.add_to(turn.terms, 1.0, r);
    previous_->omega.add_to(turn.terms, -beta_omega, v);
  } else {
    turn.terms.push_back({1.0, r});
  }
  backend().apply(turn);

  // v = S p;  r -= alpha v
  const Sum shadow_v = matrix().apply(*p, {.result = v, .dot_with = shadow_.get()}).conjugate_dot();
  const Coefficient alpha = rho_ / shadow_v;
  backend().apply({.result = r, .terms = {{1.0, r}, {-alpha, v}}});

  // t = S r;  x += alpha p + omega r;  r -= omega t
  const Omega omega{matrix().apply(*r, {.result = t, .dot_with = r}), slow_};
  Update descent{.result = r,
                 .terms = {{1.0, r}},
                 .accumulator = &increment(),
                 .increments = {{alpha, p}},
                 .dot_with = shadow_.get()};
  omega.add_to(descent.terms, -1.0, t);
  omega.add_to(descent.increments, 1.0, r);
  Sums norm = backend().apply(descent);
  rho_ = norm.conjugate_dot();
  previous_ = {shadow_v, omega};
  return norm;
}

void BiCgStab::note_pace(double steps_per_digit) { slow_ = steps_per_digit > slow_pace; }

double BiCgStab::flops_per_step() const { return 2 * matrix().flops() + 20 * vector_flops(); }

}  // namespace wcg
