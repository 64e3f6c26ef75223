#include "solvers/bicgstab.h"

namespace wcg {
namespace {

// The omega that minimises the residual is often small. Each small one turns the residual further
// from the shadow, until their dot product is all rounding. Its parts are stretched against that;
// by up to 2, the step still cannot raise the residual.
constexpr double real_stretch = 1.2;
constexpr double imaginary_stretch = 2;

/// Appends factor * omega * field, for the omega of `t`.
void add_omega_times(std::vector<Term>& terms, const Coefficient& factor, Sums t,
                     const Field* field) {
  terms.push_back({imaginary_stretch * factor * (t.dot() / t.norm2()), field});
  terms.push_back(
      {(real_stretch - imaginary_stretch) * factor * (t.real_dot() / t.norm2()), field});
}

}  // namespace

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

  // p = r + beta (p - omega v), times omega: its length is free, and beta divides by omega.
  Update turn{.result = p};
  if (previous_) {
    const Coefficient beta_omega = rho_ / previous_->shadow_v;
    turn.terms.push_back({beta_omega, p});
    add_omega_times(turn.terms, 1.0, previous_->t, r);
    add_omega_times(turn.terms, -beta_omega, previous_->t, v);
  } else {
    turn.terms.push_back({1.0, r});
  }
  backend.apply(turn);

  // v = S p;  r -= alpha v
  const Sum shadow_v =
      system_.matrix.apply(*p, {.result = v, .dot_with = shadow_.get()}).conjugate_dot();
  const Coefficient alpha = rho_ / shadow_v;
  backend.apply({.result = r, .terms = {{1.0, r}, {-alpha, v}}});

  // t = S r;  x += alpha p + omega r;  r -= omega t
  const Sums t_sums = system_.matrix.apply(*r, {.result = t, .dot_with = r});
  Update descent{.result = r,
                 .terms = {{1.0, r}},
                 .accumulator = &system_.increment,
                 .increments = {{alpha, p}},
                 .dot_with = shadow_.get()};
  add_omega_times(descent.terms, -1.0, t_sums, t);
  add_omega_times(descent.increments, 1.0, t_sums, r);
  const Sums residual = backend.apply(descent);
  rho_ = residual.conjugate_dot();
  previous_ = {shadow_v, t_sums};
  return residual;
}

double BiCgStab::flops_per_step() const {
  return 2 * system_.matrix.flops() + 20 * system_.vector_flops();
}

}  // namespace wcg
