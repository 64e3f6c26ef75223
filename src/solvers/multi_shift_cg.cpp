#include "solvers/multi_shift_cg.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wcg {

MultiShiftCg::MultiShiftCg(const KrylovSystem& system)
    : system_(system), unshifted_(system, stride) {}

void MultiShiftCg::set_shifts(const std::vector<double>& shifts, double target) {
  target_ = target;
  stepped_ = false;
  pending_.clear();
  last_ = {};
  shifted_.clear();
  for (const double shift : shifts) {
    if (vectors_.size() == shifted_.size()) {
      vectors_.push_back({system_.make_vector(), system_.make_vector()});
    }
    const ShiftedVectors& vectors = vectors_[shifted_.size()];
    system_.backend.apply({.result = vectors.offset.get()});
    system_.backend.apply({.result = vectors.solution.get()});
    shifted_.push_back({shift});
  }
}

void MultiShiftCg::take_over(MultiShiftCg& other) {
  other.catch_up();
  unshifted_.take_over(other.unshifted_);
  target_ = other.target_;
  stepped_ = other.stepped_;
  pending_.clear();
  last_ = other.last_;
  shifted_ = other.shifted_;
  while (vectors_.size() < shifted_.size()) vectors_.push_back({system_.make_vector(), nullptr});
  for (std::size_t i = 0; i < shifted_.size(); ++i) {
    system_.backend.apply(
        {.result = vectors_[i].offset.get(), .terms = {{1.0, other.vectors_[i].offset.get()}}});
    vectors_[i].solution = other.vectors_[i].solution;
  }
}

void MultiShiftCg::restart(Sums residual) {
  // A new Krylov space is of no use to the shifts.
  if (stepped_) finish();
  unshifted_.restart(residual);
}

Sums MultiShiftCg::step() {
  if (pending_.size() == stride) catch_up();
  stepped_ = true;
  const Sums before = unshifted_.residual();
  const Sums after = unshifted_.step();
  if (std::ranges::any_of(shifted_, &Shifted::active)) {
    pending_.emplace_back(before, unshifted_.curvature());
  }
  return after;
}

double MultiShiftCg::flops_per_step() const {
  const auto active = static_cast<double>(std::ranges::count(shifted_, true, &Shifted::active));
  return unshifted_.flops_per_step() + 2 * active * system_.vector_flops();
}

void MultiShiftCg::finish() {
  catch_up();
  for (Shifted& each : shifted_) each.active = false;
}

double MultiShiftCg::slowest_residual() {
  catch_up();
  double slowest = 0;
  for (const Shifted& each : shifted_) {
    if (each.active) slowest = std::max(slowest, each.zeta * last_.new_residual);
  }
  return slowest;
}

void MultiShiftCg::catch_up() {
  if (pending_.empty()) return;
  Backend& backend = system_.backend;
  std::vector<StepLengths> steps;
  for (std::size_t n = 0; n < pending_.size(); ++n) {
    const Sums next = n + 1 < pending_.size() ? pending_[n + 1].first : unshifted_.residual();
    const double after = backend.values(next).norm2;
    const double before = backend.values(pending_[n].first).norm2;
    const auto [sums, weight] = pending_[n].second;
    steps.push_back(
        {before / (weight * backend.values(sums).norm2), after / before, std::sqrt(after)});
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
    const Field* const field = i < stride ? &unshifted_.direction(i) : vectors.offset.get();
    update.terms.push_back({offset[i], field});
    update.increments.push_back({increment[i], field});
  }
  system_.backend.apply(update);
}

}  // namespace wcg
