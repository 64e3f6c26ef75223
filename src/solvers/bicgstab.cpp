#include "solvers/bicgstab.h"

namespace wcg {
namespace {

Coefficient omega_of(const Sums& t) { return t.dot() / t.norm2(); }

}  // namespace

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
    const Coefficient omega = omega_of(previous_->t);
    turn.terms = {{beta_omega, p}, {omega, r}, {-beta_omega * omega, v}};
  } else {
    turn.terms.push_back({1.0, r});
  }
  backend().apply(turn);

  // v = S p;  r -= alpha v
  const Sum shadow_v = matrix().apply(*p, {.result = v, .dot_with = shadow_.get()}).conjugate_dot();
  const Coefficient alpha = rho_ / shadow_v;
  backend().apply({.result = r, .terms = {{1.0, r}, {-alpha, v}}});

  // t = S r;  x += alpha p + omega r;  r -= omega t
  const Sums of_t = matrix().apply(*r, {.result = t, .dot_with = r});
  Sums norm = backend().apply({.result = r,
                               .terms = {{1.0, r}, {-omega_of(of_t), t}},
                               .accumulator = &increment(),
                               .increments = {{alpha, p}, {omega_of(of_t), r}},
                               .dot_with = shadow_.get()});
  rho_ = norm.conjugate_dot();
  previous_ = {shadow_v, of_t};
  return norm;
}

double BiCgStab::flops_per_step() const { return 2 * matrix().flops() + 20 * vector_flops(); }

}  // namespace wcg
