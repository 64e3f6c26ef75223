#include "gl/probes.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/stopwatch.h"

namespace wcg::gl {
namespace {

Pass probe(std::string_view variant, const Texture& given, Texture& found) {
  Pass pass;
  pass.include("gl/probe.glsl").define(variant).input("given", given).output("found", found);
  return pass;
}

void fill_planes(Texture& texture, glm::vec4 value) {
  const std::vector texels(std::size_t{1} * texture.size().x * texture.size().y, value);
  for (int layer = 0; layer < texture.layers(); ++layer)
    texture.upload(0, texture.size().y, layer, 1, texels.data());
}

/// The two take turns, so that both meet the same clock of the GPU, which need not warm up. Each
/// counts with its best time, so that another process cannot decide the answer.
double time_ratio(Queue& queue, const std::array<PreparedPass, 2>& passes, int calls) {
  std::array least{HUGE_VAL, HUGE_VAL};
  for (int turn = 0; turn < 10; ++turn) {
    const Stopwatch clock;
    for (int call = 0; call < calls; ++call) queue.run(passes[turn % 2]);
    queue.finish();
    least[turn % 2] = std::min(least[turn % 2], clock.seconds());
  }
  return least[0] / least[1];
}

}  // namespace

bool passes_through(Device& device, Stage stage, Format format) {
  constexpr glm::ivec2 size(4, 4);
  constexpr glm::vec4 numbers(0.75, -0.5, 0.25, -1);
  Texture first(Format::rgba32f, size, 2);
  Texture middle(format, size, 2);
  Texture last(Format::rgba32f, size, 2);
  fill_planes(first, numbers);
  fill_planes(last, glm::vec4(0));
  device.queue().run(probe("HALVE", first, middle), {stage, size});
  device.queue().run(probe("HALVE", middle, last), {stage, size});
  const auto* found =
      static_cast<const glm::vec4*>(device.downloader().download(stage, last, 0, size.y, 0, 2));
  return std::all_of(found, found + std::ptrdiff_t{2} * size.x * size.y, [&](glm::vec4 texel) {
    return glm::all(glm::lessThan(glm::abs(4.0F * texel - numbers), glm::vec4(1e-3F)));
  });
}

double fragment_slowdown(Device& device) {
  constexpr glm::ivec2 size(256, 512);
  Texture given(Format::rgba32f, size, 6);
  Texture found(Format::rgba32f, size, 6);
  fill_planes(given, glm::vec4(0.3F));
  const auto in = [&](Stage stage) {
    return device.queue().prepare(probe("HOP", given, found), {stage, size});
  };
  return time_ratio(device.queue(), {in(Stage::fragment), in(Stage::compute)}, 4);
}

double double_slowdown(Device& device) {
  constexpr glm::ivec2 size(256, 256);
  Texture given(Format::rgba32f, size, 1);
  Texture found(Format::rgba32f, size, 1);
  fill_planes(given, glm::vec4(0.3F));
  const auto in = [&](std::string_view numbers) {
    return device.queue().prepare(
        probe("CALCULATE", given, found).define("NUMBERS", numbers).uniform("turns", 128),
        {Stage::compute, size});
  };
  return time_ratio(device.queue(), {in("dvec4"), in("vec4")}, 1);
}

}  // namespace wcg::gl
