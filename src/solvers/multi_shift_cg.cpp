#include "solvers/multi_shift_cg.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wcg {

void MultiShiftCg::set_shifts(const std::vector<double>& shifts, double floor) {
  floor_ = floor;
  shifted_.clear();
  for (const double shift : shifts) shifted_.push_back({shift});
  while (vectors_.size() < shifts.size())
    vectors_.push_back({matrix().make_vector(), matrix().make_vector()});
}

void MultiShiftCg::begin(double source, double target) {
  ConjugateGradient::begin(source, target);
  target_ = std::max(target, floor_ * source);
  stepped_ = false;
  pending_.clear();
  last_ = {};
  for (std::size_t i = 0; i < shifted_.size(); ++i) {
    shifted_[i] = {shifted_[i].shift};
    backend().apply({.result = vectors_[i].offset.get()});
    backend().apply({.result = vectors_[i].solution.get()});
  }
}

void MultiShiftCg::restart(const Sums& norm) {
  // A new Krylov space is of no use to the shifts.
  if (stepped_) end();
  ConjugateGradient::restart(norm);
}

Sums MultiShiftCg::step() {
  if (pending_.size() == stride) catch_up();
  stepped_ = true;
  const Sums before = residual_norm();
  Sums after = ConjugateGradient::step();
  if (std::ranges::any_of(shifted_, &Shifted::active)) {
    pending_.emplace_back(before, curvature());
  }
  return after;
}

double MultiShiftCg::flops_per_step() const {
  const auto active = static_cast<double>(std::ranges::count(shifted_, true, &Shifted::active));
  return ConjugateGradient::flops_per_step() + 2 * active * vector_flops();
}

void MultiShiftCg::end() {
  catch_up();
  for (Shifted& each : shifted_) each.active = false;
}

void MultiShiftCg::catch_up() {
  if (pending_.empty()) return;
  std::vector<StepLengths> steps;
  for (std::size_t n = 0; n < pending_.size(); ++n) {
    const Sums next = n + 1 < pending_.size() ? pending_[n + 1].first : residual_norm();
    const double after = next.values().norm2;
    const double before = pending_[n].first.values().norm2;
    steps.push_back({before / pending_[n].second.value(), after / before, std::sqrt(after)});
  }
  for (std::size_t i = 0; i < shifted_.size(); ++i) {
    if (shifted_[i].active) advance(shifted_[i], vectors_[i], steps);
  }
  last_ = steps.back();
  pending_.clear();
}

// Runs the recurrence on weights of the unshifted directions and, last, of the old offset.
void MultiShiftCg::advance(Shifted& shifted, const ShiftedVectors& vectors,
                           const std::vector<StepLengths>& steps) {
  std::array<double, stride + 1> offset{};
  std::array<double, stride + 1> increment{};
  offset[stride] = 1;
  for (std::size_t n = 0; n < steps.size() && shifted.active; ++n) {
    const StepLengths& step = steps[n];
    const StepLengths& last = n == 0 ? last_ : steps[n - 1];
    const double memory = last.beta / last.alpha * (1 - shifted.zeta / shifted.previous_zeta);
    const double shrink = 1 / (1 + step.alpha * (shifted.shift + memory));
    shifted.active = std::isfinite(shrink * step.beta);
    if (!shifted.active) break;

    offset[n] = shifted.zeta;  // That makes it the whole direction.
    for (std::size_t i = 0; i <= stride; ++i) {
      increment[i] += step.alpha * shrink * offset[i];
      offset[i] *= step.beta * shrink * shrink;
    }
    shifted.previous_zeta = std::exchange(shifted.zeta, shifted.zeta * shrink);
    offset[n] -= shifted.zeta * step.beta;
    ++shifted.steps;
    shifted.active = shifted.zeta * step.new_residual > target_;
  }

  Update update{.result = vectors.offset.get(), .accumulator = vectors.solution.get()};
  for (std::size_t i = 0; i <= stride; ++i) {
    const Field* const field = i < stride ? &direction(i) : vectors.offset.get();
    update.terms.push_back({offset[i], field});
    update.increments.push_back({increment[i], field});
  }
  backend().apply(update);
}

}  // namespace wcg
