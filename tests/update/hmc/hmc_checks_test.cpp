#include "update/hmc/hmc_checks.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "gl/shader_library.h"

namespace wcg::update {
namespace {

TEST(HmcChecks, RefuseADeviceThatMovesLinksWrongly) {
  const gpu::Executor executor{gl::Device::open(), gl::Stage::fragment};
  EXPECT_NO_THROW(require_sound_dynamics(executor, false));

  gl::ShaderFiles files = gl::embedded_shaders();
  std::string& text = files.at("update/su3.glsl");
  const std::string right = "trace(times(x2, x))";
  text.replace(text.find(right), right.size(), "-" + right);
  executor.device->queue().programs().use_files(files);
  EXPECT_THAT([&] { require_sound_dynamics(executor, false); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("links moved")));
  executor.device->queue().programs().use_files(gl::embedded_shaders());
}

}  // namespace
}  // namespace wcg::update
