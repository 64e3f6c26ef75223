#include "gl/context_scope.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <dlfcn.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// A thread can have a context of EGL or of GLX, and neither will displace the other's.
namespace wcg::gl {
namespace {

using Restorer = std::function<void()>;

std::recursive_mutex device_turns;

/// A library if the process has loaded it; if not, no context of it can be current.
class LoadedLibrary {
 public:
  explicit LoadedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) {
    // Whoever loaded it keeps it loaded.
    if (handle_ != nullptr) dlclose(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }

  template <typename Returned = void*, typename... Arguments>
  Returned call(const char* function, Arguments... arguments) const {
    return reinterpret_cast<Returned (*)(Arguments...)>(dlsym(handle_, function))(arguments...);
  }

 private:
  void* handle_;
};

/// Each of these releases the current context, if any, and returns what would bring it back.
Restorer release_egl() {
  const LoadedLibrary egl("libEGL.so.1");
  void* context = egl ? egl.call("eglGetCurrentContext") : nullptr;
  if (context == nullptr) return {};
  void* display = egl.call("eglGetCurrentDisplay");
  void* draw = egl.call("eglGetCurrentSurface", EGL_DRAW);
  void* read = egl.call("eglGetCurrentSurface", EGL_READ);
  const auto api = egl.call<EGLenum>("eglQueryAPI");
  egl.call<EGLBoolean>("eglMakeCurrent", display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  return [=] {
    egl.call<EGLBoolean>("eglBindAPI", api);
    egl.call<EGLBoolean>("eglMakeCurrent", display, draw, read, context);
  };
}

Restorer release_glx() {
  using Drawable = unsigned long;
  const LoadedLibrary glx("libGLX.so.0");
  void* context = glx ? glx.call("glXGetCurrentContext") : nullptr;
  if (context == nullptr) return {};
  void* display = glx.call("glXGetCurrentDisplay");
  const auto draw = glx.call<Drawable>("glXGetCurrentDrawable");
  const auto read = glx.call<Drawable>("glXGetCurrentReadDrawable");
  glx.call<int>("glXMakeContextCurrent", display, Drawable{}, Drawable{}, nullptr);
  return [=] { glx.call<int>("glXMakeContextCurrent", display, draw, read, context); };
}

/// GLFW keeps its own note of the current window, which a hidden one of ours would overwrite.
Restorer release_glfw() {
  // Before glfwInit() the question is an error, which must not reach the caller's handler.
  const GLFWerrorfun handler = glfwSetErrorCallback(nullptr);
  GLFWwindow* window = glfwGetCurrentContext();
  glfwSetErrorCallback(handler);
  if (window == nullptr) return {};
  glfwMakeContextCurrent(nullptr);
  return [=] { glfwMakeContextCurrent(window); };
}

std::vector<Restorer> release_current() { return {release_glfw(), release_egl(), release_glx()}; }

}  // namespace

ContextScope::ContextScope() : turn_(device_turns), restorers_(release_current()) {}

ContextScope::~ContextScope() {
  release_current();
  for (const Restorer& restore : restorers_) {
    if (restore) restore();
  }
}

}  // namespace wcg::gl
