#include "gpu/reducer.h"

#include "gpu/compute_reducer.h"
#include "gpu/fragment_reducer.h"

namespace wcg::gpu {

std::unique_ptr<Reducer> Reducer::make(const Area& area) {
  if (area.stage == gl::Stage::fragment) return std::make_unique<FragmentReducer>(area);
  return std::make_unique<ComputeReducer>(area);
}

// Only the compute stage has doubles, whose last digits take a second layer.
Reducer::Reducer(const Area& area)
    : area_(area),
      ring_(gl::Format::rgba32f, {ring_size, 1}, area.stage == gl::Stage::compute ? 2 : 1) {}

Sums Reducer::reduce(const gl::Texture& addends, int slices, bool norm2_only) {
  Sums sums = issue();
  sum_into(slot(sums), {&addends, area_.texels, slices, norm2_only, area_.block});
  return sums;
}

void Reducer::submit() {
  if (submitted_ == issued_) return;
  submitted_ = issued_;
  readings_.push_back({submitted_, queue().queued(), start_reading()});
}

Sums Reducer::issue() {
  Sums& sums = in_ring_[issued_ % ring_size];
  // Only this rank's part is saved: the others need not be here, as when this one is tuning.
  if (sums.is_awaited())
    sums.redirect([this, own = read(sums.record()->serial)] { return over_ranks(own); });
  const Index serial = issued_++;
  return sums = Sums({.wait = [this, serial] { return over_ranks(read(serial)); },
                      .keeper = this,
                      .serial = serial});
}

// On several ranks the ring has only this one's part of each sum.
bool Reducer::holds(const Coefficient& coefficient) const {
  const auto is_recent = [this](const Sum& sum) {
    const Sums::Record* record = sum.sums.record();
    return record != nullptr && record->keeper == this && issued_ - record->serial < ring_size / 2;
  };
  return std::ranges::all_of(coefficient.used_ratios(), [&](const Ratio& ratio) {
    return area_.block == nullptr && is_recent(ratio.numerator) && is_recent(ratio.denominator);
  });
}

SumValues Reducer::read(Index serial) {
  if (serial >= submitted_) submit();
  for (; serial >= arrived_; readings_.pop_front()) {
    readings_.front().wait();
    queue().note_done(readings_.front().passes_before);
    arrived_ = readings_.front().end_serial;
  }
  const glm::dvec4 value = host_value(static_cast<int>(serial % ring_size));
  return SumValues::of(value.x, value.y, value.z);
}

SumValues Reducer::over_ranks(const SumValues& own) const {
  return area_.block == nullptr ? own : area_.block->geometry().ranks().sum(own);
}

gl::Pass Reducer::reading(const Addends& addends) {
  gl::Pass pass;
  if (addends.block != nullptr) pass = addends.block->make_pass(false).include("gpu/block.glsl");
  pass.input("addends", *addends.texture)
      .define("ADDEND_SLICES", addends.slices)
      .uniform("addend_extent", glm::ivec4(addends.texture->size(), addends.count, 0));
  if (addends.texture->format() == gl::Format::rgba32ui) pass.define("DOUBLE_MATH");
  if (addends.norm2_only) pass.define("NORM2_ONLY");
  return pass;
}

}  // namespace wcg::gpu
