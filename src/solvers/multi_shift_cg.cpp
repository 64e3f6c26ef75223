#include "solvers/multi_shift_cg.h"

#include <algorithm>
#include <cmath>

namespace wcg {

MultiShiftCg::MultiShiftCg(const KrylovSystem& system, const std::vector<double>& shifts,
                           double target)
    : system_(system), unshifted_(system), target_(target) {
  for (const double shift : shifts) {
    shifted_.push_back({shift, system.make_vector(), system.make_vector()});
    system.backend.apply({.result = shifted_.back().solution.get()});
  }
}

void MultiShiftCg::restart(Sums residual) {
  // A new Krylov space is of no use to the shifts.
  if (stepped_) finish();
  unshifted_.restart(residual);
  residual2_ = system_.backend.values(residual).norm2;
  for (const Shifted& each : shifted_) {
    if (!each.active) continue;
    system_.backend.apply({.result = each.direction.get(), .terms = {{1.0, &system_.residual}}});
  }
}

Sums MultiShiftCg::step() {
  if (stepped_) catch_up();
  stepped_ = true;
  return unshifted_.step();
}

double MultiShiftCg::flops_per_step() const {
  const auto active = static_cast<double>(std::ranges::count(shifted_, true, &Shifted::active));
  return unshifted_.flops_per_step() + 2.5 * active * system_.vector_flops();
}

void MultiShiftCg::finish() {
  if (stepped_) catch_up();
  for (Shifted& each : shifted_) each.active = false;
}

// Does for the shifts what the last step did for the unshifted system, and turns their directions.
void MultiShiftCg::catch_up() {
  if (std::ranges::none_of(shifted_, &Shifted::active)) return;
  Backend& backend = system_.backend;
  const double residual2 = backend.values(unshifted_.residual()).norm2;
  const double alpha = residual2_ / backend.values(unshifted_.curvature()).dot.real();
  const double beta = residual2 / residual2_;

  for (Shifted& each : shifted_) {
    const double shrink = 1 / (1 + each.shift * alpha +
                               alpha * beta_ / alpha_ * (1 - each.zeta / each.previous_zeta));
    each.active = each.active && std::isfinite(shrink * beta);
    if (!each.active) continue;
    each.previous_zeta = std::exchange(each.zeta, each.zeta * shrink);
    Field* const p = each.direction.get();
    backend.apply({.result = p,
                   .terms = {{each.zeta, &system_.residual}, {beta * shrink * shrink, p}},
                   .accumulator = each.solution.get(),
                   .increments = {{alpha * shrink, p}}});
    ++each.steps;
    each.active = each.zeta * std::sqrt(residual2) > target_;
  }
  alpha_ = alpha;
  beta_ = beta;
  residual2_ = residual2;
}

}  // namespace wcg
