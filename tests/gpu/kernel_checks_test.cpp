#include "verify/kernel_checks.h"

#include <gmock/gmock.h>

#include "gauge/gauge_fixing.h"
#include "gauge/moving_links.h"
#include "gl/shader_library.h"
#include "support/contexts.h"
#include "support/wrong_shader.h"

namespace wcg {
namespace {

TEST(KernelChecks, RefuseADeviceThatMovesLinksWrongly) {
  Context& context = test::context_of(BackendChoice::fragment);
  EXPECT_NO_THROW(require_sound_dynamics(context, {.quarks = {{{.kappa = 0.1}}}}));
  const test::WrongShader shader(*context.device(), "gauge/su3.glsl", "trace(times(x2, x))",
                                 "-trace(times(x2, x))");
  EXPECT_THAT([&] { require_sound_dynamics(context, {.quarks = {{{.kappa = 0.1}}}}); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("exponential")));
}

TEST(KernelChecks, HoldInDoublePrecisionWhereDivisionAndRootsHaveOnlySingle) {
  Context& context = test::context_of(BackendChoice::compute);
  const test::WrongShader shader(*context.device(), "gpu/real.glsl",
                                 "real inverse_of(real x) {\n  real y = one / x;",
                                 "#define inversesqrt(x) real(inversesqrt(float(x)))\n"
                                 "real inverse_of(real x) {\n  real y = real(1.0 / float(x));");
  Backend& backend = context.backend(Geometry({2, 2, 2, 2}));
  for (const Kernels& kernels : {moving_link_kernels(), gauge_fixing_kernels()}) {
    for (const Check& check : check_kernels(backend, kernels, Precision::double_, 1))
      EXPECT_TRUE(check.passed()) << check.name << ": " << check.error;
  }
}

TEST(KernelChecks, CoverEveryKernelOfTheLayersAboveTheBackEnds) {
  int found = 0;
  for (const auto& [path, text] : gl::embedded_shaders()) {
    if (path.starts_with("gl/") || path.starts_with("gpu/") || path.starts_with("spin/")) continue;
    // Those between two lattices are checked by Verification::check_multigrid().
    if (path.starts_with("solvers/multigrid/")) continue;
    if (text.find("void kernel(") == std::string::npos) continue;
    EXPECT_GT(std::ranges::count(all_kernels(), path, &Kernel::shader), 0) << path;
    ++found;
  }
  EXPECT_GT(found, 10);
}

}  // namespace
}  // namespace wcg
