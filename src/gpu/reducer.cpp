#include "gpu/reducer.h"

#include "core/error.h"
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
      ring_(gl::Format::rgba32f, {Sums::lifetime, 1}, area.stage == gl::Stage::compute ? 2 : 1) {}

Sums Reducer::reduce(const gl::Texture& addends, int slices, bool norm2_only) {
  const Sums sums = issue();
  sum_into(slot(sums.serial), {&addends, area_.texels, slices, norm2_only, area_.block});
  return sums;
}

void Reducer::submit() {
  if (submitted_ == issued_) return;
  submitted_ = issued_;
  readings_.push_back({submitted_, queue().queued(), start_reading()});
}

SumValues Reducer::values(Sums sums) {
  if (sums.serial < std::max<Index>(0, issued_ - Sums::lifetime)) throw Error("a sum has expired");
  if (sums.serial >= submitted_) submit();
  for (; sums.serial >= arrived_; readings_.pop_front()) {
    readings_.front().wait();
    queue().note_done(readings_.front().passes_before);
    arrived_ = readings_.front().end_serial;
  }
  const glm::dvec4 value = host_value(slot(sums.serial));
  const SumValues own{{value.x, value.y}, value.z};
  if (area_.block == nullptr) return own;
  const auto [total, is_new] = totals_.try_emplace(slot(sums.serial));
  if (is_new || total->second.first != sums.serial) {
    total->second = {sums.serial, area_.block->geometry().ranks().sum(own)};
  }
  return total->second.second;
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
