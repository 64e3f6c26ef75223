#include "gpu/compute_reducer.h"

namespace wcg::gpu {
namespace {

constexpr int group_side = 16;
constexpr int most_groups = 256;
// One work group adds up the patches, while the rest of the device waits.
constexpr Index most_patches = 4096;
constexpr int rows_per_invocation = 4;

glm::ivec2 groups_for(glm::ivec2 size) {
  const int across = std::min((size.x - 1) / group_side + 1, most_groups);
  const int down = (size.y - 1) / (group_side * rows_per_invocation) + 1;
  return {across, std::min(down, most_groups / across)};
}

Index patch_count(glm::ivec2 size) {
  const glm::ivec2 counts = (size - 1) / gl::Tiling().warp_shape() + 1;
  return Index{counts.x} * counts.y;
}

}  // namespace

ComputeReducer::ComputeReducer(const Area& area)
    : Reducer(area),
      is_small_(patch_count(area.size) <= most_patches),
      patch_sums_((most_patches + 1) * sizeof(glm::dvec4), gl::Buffer::Access::device_only),
      host_ring_(ring_size * 2 * sizeof(glm::vec4), gl::Buffer::Access::mapped) {}

bool ComputeReducer::attach_to(gl::Pass& pass) {
  if (is_small_) bind_total(pass);
  return is_small_;
}

void ComputeReducer::bind_total(gl::Pass& pass) {
  pass.include("gpu/total.glsl")
      .define("WHOLE_GROUPS")
      .uniform("slot", 0)
      .output("totals", ring())
      .buffer(patch_sums_)
      .buffer(host_ring_);
}

void ComputeReducer::sum_into(int slot, const Addends& addends) {
  const std::tuple key(addends.texture, addends.texture->serial(), addends.slices,
                       addends.norm2_only);
  auto found = passes_.find(key);
  if (found == passes_.end()) {
    gl::Pass pass = reading(addends);
    bind_total(pass);
    pass.include("gpu/sum_groups.glsl");
    const gl::Launch launch{.stage = gl::Stage::compute,
                            .size = groups_for(addends.texture->size()) * group_side,
                            .tiling = {.group = {group_side, group_side}}};
    found = passes_.emplace(key, queue().prepare(std::move(pass), launch)).first;
  }
  gl::PreparedPass& prepared = found->second;
  prepared.settings[prepared.pass.uniforms().size() - 1].value = slot;
  queue().run(prepared);
}

std::function<void()> ComputeReducer::start_reading() {
  const auto fence = std::make_shared<gl::Fence>(gl::Buffer::publish());
  return [fence] { fence->wait(); };
}

glm::dvec4 ComputeReducer::host_value(int slot) const {
  const auto* parts = static_cast<const glm::vec4*>(host_ring_.mapped()) + 2 * slot;
  return glm::dvec4(parts[0]) + glm::dvec4(parts[1]);
}

}  // namespace wcg::gpu
