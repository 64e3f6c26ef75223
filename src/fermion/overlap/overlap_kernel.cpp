#include "fermion/overlap/overlap_kernel.h"

#include <algorithm>

#include "core/error.h"
#include "core/log.h"
#include "core/stopwatch.h"
#include "fermion/low_modes.h"
#include "fermion/overlap/kernel_modes.h"
#include "lattice/source.h"

namespace wcg {
namespace {

constexpr double range_margin = 0.9;
// Of W^dagger W, beside its largest eigenvalue. Rounding decides the sign of a mode below this.
constexpr double singular_ratio = 1e-13;
constexpr double proof_tolerance = 1e-13;
constexpr double accepted_error = 2e-11;
constexpr int widenings = 3;
constexpr std::uint64_t proof_seed = 0x7369676e;

}  // namespace

int default_kernel_modes(const Geometry& geometry) {
  return static_cast<int>(std::min<Index>(4 + geometry.lattice_volume() / 2048, 24));
}

OverlapKernel::OverlapKernel(const SolvePlan& overlap)
    : plan_(overlap.with(overlap.action().kernel())), scale_(4 - overlap.action().rho) {
  const WorkClock clock;
  const int exact = plan_.deflate.value_or(default_kernel_modes(overlap.geometry()));
  // A mode that only sets the range needs few digits.
  modes_ = lowest_normal_modes(plan_, {std::max(exact, 1), exact > 0 ? 0 : 1e-10});
  lowest_ = modes_.values.front();
  if (!(lowest_ > singular_ratio * modes_.upper)) {
    throw NumericalError(
        "the kernel has an eigenvalue of {:.1e}, which is too near zero to have a sign; choose "
        "another `rho` than {}",
        scale_ * std::sqrt(std::abs(lowest_)), overlap.action().rho);
  }
  range_ = {range_margin * modes_.values.back(), modes_.upper};
  modes_.keep_lowest(exact);
  if (exact > 0) separate_signs(plan_.precise, modes_);
  prove_range();
  seconds_ = clock.seconds();
}

ExactModes OverlapKernel::summary() const {
  return {static_cast<int>(modes_.vectors.size()), scale_ * std::sqrt(lowest_),
          scale_ * std::sqrt(range_.lower), scale_ * std::sqrt(range_.upper), seconds_};
}

SignFunction& OverlapKernel::sign(const FermionOperator& where) {
  for (SignFunction& made : signs_) {
    if (made.wilson().runs_like(where)) return made;
  }
  SignFunction& made = signs_.emplace_back(where.with(plan_.action()), range_);
  made.treat_exactly(modes_);
  return made;
}

void OverlapKernel::prove_range() {
  SignFunction& precise = sign(plan_.precise);
  const auto noise = precise.space().make();
  copy(make_source({Source::Kind::gaussian}, plan_.geometry(), 4, proof_seed), *noise);
  for (int attempt = 0;; ++attempt) {
    try {
      const double error = sign_squared_error(precise, *noise, proof_tolerance);
      log::debug("the sign function squares to 1 within {:.1e}", error);
      if (error <= accepted_error) return;
      throw NumericalError(
          "the sign function squares to 1 only within {:.1e}, with a kernel whose gap is {:.1e}; "
          "choose another `rho`",
          error, summary().lowest);
    } catch (const NumericalError&) {
      if (attempt == widenings) throw;
    }
    log::warning("the sign function misses a part of the kernel's spectrum; widening its range");
    range_ = {range_.lower / 16, 1.2 * range_.upper};
    precise.set_range(range_);
  }
}

double sign_squared_error(SignFunction& sign, const Field& v, double tolerance) {
  VectorSpace& space = sign.space();
  const auto image = space.make();
  sign.apply(v, *image, tolerance, Chirality::gamma5);
  sign.apply(*image, *image, tolerance, Chirality::gamma5);
  space.backend().apply({.result = image.get(), .terms = {{1.0, image.get()}, {-1.0, &v}}});
  return space.norm(*image) / space.norm(v);
}

}  // namespace wcg
