#include "solvers/correction.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// With |b| near 2^20, the squares of both the first residual and the last fit in a float.
constexpr int scaled_exponent = 20;
constexpr int largest_exponent = 1000;

}  // namespace

Correction::Correction(const Placement& precise, const DiracData& data, int sources)
    : backend_(*precise.backend), dirac_(backend_.make_dirac(data, precise.storage, sources)) {
  for (FieldPair* pair : {&b_, &x_}) {
    for (auto& field : *pair) field = backend_.make_field({data.action.spins(), sources});
  }
}

void Correction::load(const QuarkField& b, double norm) {
  // A power of two, so that scaling rounds nothing.
  scale_ = std::ldexp(1.0, std::min(scaled_exponent - std::ilogb(norm), largest_exponent));
  scaled_source_norm_ = scale_ * norm;
  backend_.upload(b.half(Parity::even), *b_[0]);
  backend_.upload(b.half(Parity::odd), *b_[1]);
}

void Correction::start_from(const QuarkField* guess) {
  if (guess != nullptr) {
    backend_.upload(guess->half(Parity::even), *x_[0]);
  } else {
    backend_.apply({.result = x_[0].get()});
  }
  backend_.finish();
}

void Correction::absorb_increment(const KrylovSystem& system) {
  Field* const x = x_[0].get();
  if (!needs_transfers(system)) {
    backend_.apply({.result = &system.increment,
                    .accumulator = x,
                    .increments = {{1 / scale_, &system.increment}}});
    return;
  }
  system.backend.download(system.increment, staging());
  system.backend.apply({.result = &system.increment});
  backend_.apply({.result = x, .terms = {{1.0, x}, {1 / scale_, &staging()}}});
}

Sums Correction::replace_residual(const KrylovSystem& system) {
  Field* const r = &system.residual;
  const bool reachable = !needs_transfers(system);
  dirac_->apply({Stencil::Form::solve, Parity::odd, x_[0].get(), b_[1].get()},
                {.result = x_[1].get()});
  const Sums sums = dirac_->apply({Stencil::Form::multiply, Parity::even, x_[1].get(), x_[0].get()},
                                  {.result = reachable ? r : &staging(),
                                   .factor = -scale_,
                                   .terms = {{scale_, b_[0].get()}},
                                   .norm2 = true});
  if (&system.backend == &backend_) return sums;
  if (!reachable) system.backend.upload(staging(), *r);
  // A ticket for a sum is good only with the back end that issued it.
  return system.backend.apply({.result = r, .terms = {{1.0, r}}, .norm2 = true});
}

void Correction::store(QuarkField& x) {
  backend_.download(*x_[0], x.half(Parity::even));
  backend_.download(*x_[1], x.half(Parity::odd));
}

HostField& Correction::staging() {
  if (!staging_) staging_.emplace(backend_.geometry(), x_[0]->shape());
  return *staging_;
}

}  // namespace wcg
