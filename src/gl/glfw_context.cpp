#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdlib>

#include "core/error.h"
#include "gl/context.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

// GLFW is never terminated, which would also close the windows of a program that uses this library.
class GlfwContext final : public Context {
 public:
  GlfwContext() {
    if (glfwInit() == GLFW_FALSE) fail();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    for (const auto& [major, minor] : wanted_versions) {
      glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
      if (window_ == nullptr) window_ = glfwCreateWindow(1, 1, "wilsoncg", nullptr, nullptr);
    }
    glfwDefaultWindowHints();
    if (window_ == nullptr) fail();
    make_current();
    load_functions(glfwGetProcAddress);
  }

  ~GlfwContext() override { glfwDestroyWindow(window_); }

  void make_current() override { glfwMakeContextCurrent(window_); }

 private:
  [[noreturn]] static void fail() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw ResourceError("GLFW could not open a hidden window: {}",
                        reason != nullptr ? reason : "no reason given");
  }

  GLFWwindow* window_ = nullptr;
};

bool has_desktop() {
#ifdef __linux__
  return std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
#else
  return true;
#endif
}

}  // namespace

std::vector<ContextSource> glfw_sources() {
  if (!has_desktop()) return {};
  return {{"GLFW", false, [] { return std::make_unique<GlfwContext>(); }}};
}

}  // namespace wcg::gl
