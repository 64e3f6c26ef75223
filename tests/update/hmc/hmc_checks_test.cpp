#include "update/hmc/hmc_checks.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "support/wrong_shader.h"

namespace wcg::update {
namespace {

TEST(HmcChecks, RefuseADeviceThatMovesLinksWrongly) {
  const gpu::Executor executor{gl::Device::open(), gl::Stage::fragment};
  EXPECT_NO_THROW(require_sound_dynamics(executor, false));

  const test::WrongShader shader(*executor.device, "update/su3.glsl", "trace(times(x2, x))",
                                 "-trace(times(x2, x))");
  EXPECT_THAT([&] { require_sound_dynamics(executor, false); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("links moved")));
}

}  // namespace
}  // namespace wcg::update
