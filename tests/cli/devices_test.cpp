#include <gmock/gmock.h>

#include "support/program.h"

namespace wcg::test {
namespace {

const std::string without_egl = "env __EGL_VENDOR_LIBRARY_FILENAMES=/nowhere";
const std::string mesa_at_3_3 =
    "LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330";
const std::string device_solve = "--lattice 4x4x4x8 --kappa 0.13 --json";

std::string software_device() {
  const nlohmann::json listed = run_program("devices --json").json();
  for (const auto& device : listed["devices"]) {
    if (device["software"]) return " --device " + device["index"].dump();
  }
  return "";
}

TEST(Devices, AreListedWithTheirLimits) {
  const Outcome outcome = run_program("devices --json", "env -u DISPLAY -u WAYLAND_DISPLAY");
  ASSERT_EQ(outcome.status, 0);
  const nlohmann::json device = outcome.json()["devices"][0];
  EXPECT_EQ(device["context"], "EGL");
  EXPECT_GE(device["max_texture_size"], 1024);
  EXPECT_GE(device["max_draw_buffers"], 8);
  EXPECT_EQ(run_program(device_solve + " --device 99").status, 3);
}

TEST(Devices, AHiddenWindowServesWhereEglDoesNot) {
  if (run_program("--version", "sh -c 'command -v xvfb-run'").status != 0)
    GTEST_SKIP() << "no Xvfb";
  const std::string on_a_desktop = "xvfb-run --auto-servernum " + without_egl;
  EXPECT_EQ(run_program("devices --json", on_a_desktop).json()["devices"][0]["context"], "GLFW");
  EXPECT_EQ(run_program(device_solve, on_a_desktop).json()["converged"], true);
}

TEST(Devices, NoOpenGlHasStatusThreeAndTheRemedy) {
  const std::string nothing = "env -u DISPLAY -u WAYLAND_DISPLAY " + without_egl;
  for (const std::string& command : {device_solve, std::string("devices"), std::string("verify")}) {
    const Outcome outcome = run_program(command, nothing);
    EXPECT_EQ(outcome.status, 3) << command;
    EXPECT_THAT(outcome.err, testing::HasSubstr("--backend cpu"));
  }
  EXPECT_EQ(run_program(device_solve + " --backend cpu", nothing).status, 0);
}

TEST(Devices, OpenGl33HasTheFragmentStageOnly) {
  const std::string solve = device_solve + software_device();
  const nlohmann::json solved = run_program(solve + " --precision half", mesa_at_3_3).json();
  EXPECT_EQ(solved["backend"], "fragment");
  EXPECT_EQ(solved["converged"], true);
  EXPECT_EQ(run_program(solve + " --backend compute", mesa_at_3_3).status, 3);
  EXPECT_EQ(run_program(solve + " --correction gpu", mesa_at_3_3).status, 3);
}

}  // namespace
}  // namespace wcg::test
