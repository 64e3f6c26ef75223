#include "gpu/fragment_reducer.h"

#include "gl/readback.h"

namespace wcg::gpu {
namespace {

constexpr int block_side = 8;
constexpr int most_last_texels = block_side * block_side;

}  // namespace

FragmentReducer::FragmentReducer(const Area& area) : Reducer(area) {
  for (glm::ivec2 size = area.size; Index{size.x} * size.y > most_last_texels;) {
    size = (size + block_side - 1) / block_side;
    levels_.emplace_back(gl::Format::rgba32f, size, 1);
  }
}

void FragmentReducer::sum_into(int slot, const Addends& addends) {
  gl::Pass pass = reading(addends);
  const auto draw = [&](gl::Texture& target, glm::ivec2 origin, glm::ivec2 size, glm::ivec2 block) {
    pass.include("gpu/sum_blocks.glsl")
        .define("BLOCK", fmt::format("ivec2({}, {})", block.x, block.y))
        .uniform("origin", origin)
        .output("block_sums", target);
    queue().run(pass, {.stage = gl::Stage::fragment, .size = size, .origin = origin});
  };
  for (gl::Texture& level : levels_) {
    draw(level, {0, 0}, level.size(), glm::ivec2(block_side));
    pass = reading({&level, level.size().x * level.size().y});
  }
  draw(ring(), {slot, 0}, {1, 1}, pass.inputs().front().texture->size());
}

std::function<void()> FragmentReducer::start_reading() {
  const auto readback = std::make_shared<gl::Readback>(ring());
  return [this, readback] { readback->finish(host_ring_.data()); };
}

}  // namespace wcg::gpu
