#include "solvers/bicgstab.h"

namespace wcg {

BiCgStab::BiCgStab(const KrylovSystem& system)
    : system_(system),
      shadow_(system.make_vector()),
      p_(system.make_vector()),
      v_(system.make_vector()),
      t_(system.make_vector()) {}

void BiCgStab::restart(Sums residual) {
  system_.backend.apply({.result = shadow_.get(), .terms = {{1.0, &system_.residual}}});
  rho_ = residual.norm2();
  previous_.reset();
}

void BiCgStab::resume(Sums /*residual*/) {
  // t is free between steps.
  const Update copy{
      .result = t_.get(), .terms = {{1.0, &system_.residual}}, .dot_with = shadow_.get()};
  rho_ = system_.backend.apply(copy).conjugate_dot();
}

Sums BiCgStab::step() {
  Backend& backend = system_.backend;
  Field* const r = &system_.residual;
  Field* const p = p_.get();
  Field* const v = v_.get();
  Field* const t = t_.get();

  // p = r + beta (p - omega v)
  Update turn{.result = p, .terms = {{1.0, r}}};
  if (previous_) {
    const Coefficient beta_omega = rho_ / previous_->shadow_v;
    turn.terms.push_back({beta_omega * (previous_->t.norm2() / previous_->t.dot()), p});
    turn.terms.push_back({-beta_omega, v});
  }
  backend.apply(turn);

  // v = S p;  r -= alpha v
  const Sum shadow_v =
      system_.matrix.apply(*p, {.result = v, .dot_with = shadow_.get()}).conjugate_dot();
  const Coefficient alpha = rho_ / shadow_v;
  backend.apply({.result = r, .terms = {{1.0, r}, {-alpha, v}}});

  // t = S r;  x += alpha p + omega r;  r -= omega t
  const Sums t_sums = system_.matrix.apply(*r, {.result = t, .dot_with = r});
  const Coefficient omega = t_sums.dot() / t_sums.norm2();
  const Sums residual = backend.apply({.result = r,
                                       .terms = {{1.0, r}, {-omega, t}},
                                       .accumulator = &system_.increment,
                                       .increments = {{alpha, p}, {omega, r}},
                                       .dot_with = shadow_.get()});
  rho_ = residual.conjugate_dot();
  previous_ = {shadow_v, t_sums};
  return residual;
}

double BiCgStab::flops_per_step() const {
  return 2 * system_.matrix.flops() + 20 * system_.vector_flops();
}

}  // namespace wcg
