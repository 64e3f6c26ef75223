#include "gpu/copy_rate.h"

#include <algorithm>
#include <vector>

#include "gpu/tuning.h"

namespace wcg::gpu {

double copy_rate(gl::Device& device) {
  constexpr int planes = 4;
  const gl::DeviceInfo& info = device.info();
  const bool roomy = info.free_bytes.value_or(0) > 4e9;
  const glm::ivec2 size(std::min(info.software ? 1024
                                 : roomy       ? 4096
                                               : 2048,
                                 info.max_texture_size));
  gl::Texture original(gl::Format::rgba32f, size, planes);
  gl::Texture copy(gl::Format::rgba32f, size, planes);

  // Devices can compress constant data, which would flatter them.
  std::vector<std::uint32_t> noise(std::size_t{4} * size.x * size.y);
  std::uint32_t state = 1;
  for (std::uint32_t& word : noise) word = 0x3f800000 | (state = 1664525 * state + 1013904223) >> 9;
  for (int plane = 0; plane < planes; ++plane) original.upload(0, size.y, plane, 1, noise.data());

  gl::Pass pass;
  pass.include("gpu/copy.glsl")
      .define("PLANES", planes)
      .input("original", original)
      .output("copy", copy);
  const gl::Stage stage = info.has_compute ? gl::Stage::compute : gl::Stage::fragment;
  const gl::Launch launch{stage, size, 1, {.group = {4, 64}}};
  const double seconds =
      median_seconds(9, brief_timing(device, [&] { device.queue().run(pass, launch); }));
  return 2.0 * planes * static_cast<double>(noise.size() * sizeof(float)) / seconds;
}

}  // namespace wcg::gpu
