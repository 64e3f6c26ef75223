#include "gpu/compute_reducer.h"

namespace wcg::gpu {
namespace {

constexpr int group_side = 16;
// The last group adds up one number from each group in each of its invocations.
constexpr int most_groups = group_side * group_side;
constexpr int rows_per_invocation = 4;

glm::ivec2 groups_for(glm::ivec2 size) {
  const int across = std::min((size.x - 1) / group_side + 1, most_groups);
  const int down = (size.y - 1) / (group_side * rows_per_invocation) + 1;
  return {across, std::min(down, most_groups / across)};
}

}  // namespace

ComputeReducer::ComputeReducer(const Area& area)
    : Reducer(area),
      group_sums_((most_groups + 1) * sizeof(glm::dvec4), gl::Buffer::Access::device_only),
      host_ring_(Sums::lifetime * 2 * sizeof(glm::vec4), gl::Buffer::Access::host_readable) {}

void ComputeReducer::sum_into(int slot, const Addends& addends, gl::Texture& ring) {
  const std::tuple key(addends.texture, addends.texture->serial(), addends.slices,
                       addends.norm2_only);
  auto found = passes_.find(key);
  if (found == passes_.end()) {
    gl::Pass pass = reading(addends);
    pass.include("gpu/sum_groups.glsl")
        .define("WHOLE_GROUPS")
        .uniform("slot", slot)
        .output("sums", ring)
        .buffer(group_sums_)
        .buffer(host_ring_);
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
