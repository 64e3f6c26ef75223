#include <gtest/gtest.h>

#include <vector>

#include "core/error.h"
#include "gl/device.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

constexpr glm::ivec2 odd_size(37, 21);
constexpr int slices = 3;
constexpr int planes = 2;

/// Runs a kernel that writes where it is, and returns what it wrote.
std::vector<glm::vec4> draw_places(Device& device, Stage stage, const Tiling& tiling) {
  Texture places(Format::rgba32f, odd_size, slices * planes);
  Pass pass;
  pass.include("places.glsl").output("places", places);
  device.queue().run(pass, {stage, odd_size, slices, tiling});
  const auto* texels = static_cast<const glm::vec4*>(
      device.downloader().download(stage, places, 0, odd_size.y, 0, places.layers()));
  return {texels, texels + odd_size.x * odd_size.y * places.layers()};
}

TEST(Queue, EveryStageAndTilingVisitsEachTexelOfEachSlice) {
  const auto device = Device::open();
  ShaderFiles files = embedded_shaders();
  files["places.glsl"] = R"(void kernel(ivec2 texel, int slice) {
    for (int p = 0; p < 2; ++p) WRITE(places, p, vec4(texel, slice, p));
  })";
  device->queue().programs().use_files(files);

  std::vector<glm::vec4> expected;
  for (int layer = 0; layer < slices * planes; ++layer) {
    for (int i = 0; i < odd_size.x * odd_size.y; ++i) {
      expected.emplace_back(i % odd_size.x, i / odd_size.x, layer / planes, layer % planes);
    }
  }
  EXPECT_EQ(draw_places(*device, Stage::fragment, {}), expected);
  for (const Tiling& tiling :
       {Tiling{{16, 8}, 4, 0}, Tiling{{8, 32}, 8, 12}, Tiling{{32, 2}, 16, 32}}) {
    EXPECT_EQ(draw_places(*device, Stage::compute, tiling), expected);
  }
}

TEST(Queue, RefusesAPassThatSamplesWhatItWrites) {
  const auto device = Device::open();
  Texture both(Format::rgba32f, odd_size, planes);
  Pass pass;
  pass.include("gl/probe.glsl").define("HALVE").input("given", both).output("found", both);
  for (const Stage stage : {Stage::fragment, Stage::compute})
    EXPECT_THROW(device->queue().run(pass, {stage, odd_size}), Error);
}

int flushes = 0;

TEST(Queue, SendsALongRowOfPassesInShortBatches) {
  const auto device = Device::open();
  const Texture given(Format::rgba32f, odd_size, planes);
  Texture found(Format::rgba32f, odd_size, planes);
  Pass pass;
  pass.include("gl/probe.glsl").define("HALVE").input("given", given).output("found", found);
  const auto flush = std::exchange(glFlush, [] { ++flushes; });
  for (int n = 0; n < 1000; ++n) device->queue().run(pass, {Stage::compute, odd_size});
  glFlush = flush;
  EXPECT_GE(flushes, 1000 / 64);
}

TEST(Device, AsksToHearOfResets) {
  const auto device = Device::open();
  if (!has_extension("GL_KHR_robustness")) GTEST_SKIP() << "the driver cannot tell";
  GLint strategy = 0;
  glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
  EXPECT_EQ(strategy, GL_LOSE_CONTEXT_ON_RESET);
}

TEST(Device, AnIntegratedOneCountsOnTheHostsMemoryToo) {
  constexpr double mebibyte = 1 << 20;
  EXPECT_EQ(usable_bytes(512 * mebibyte, 100 * mebibyte, 200 * mebibyte), 300 * mebibyte);
  EXPECT_EQ(usable_bytes(8192 * mebibyte, 100 * mebibyte, 200 * mebibyte), 100 * mebibyte);
}

TEST(Device, IsSharedWhileOpen) {
  const auto device = Device::open();
  EXPECT_EQ(Device::open(), device);
  EXPECT_THROW(Device::open(device->info().index + 1), ResourceError);
}

TEST(Texture, TooLargeIsAResourceError) {
  const auto device = Device::open();
  EXPECT_THROW(Texture(Format::rgba32f, {device->info().max_texture_size + 1, 1}, 1),
               ResourceError);
}

}  // namespace
}  // namespace wcg::gl
