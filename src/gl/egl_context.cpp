#include <dlfcn.h>
#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <string_view>

#include "core/error.h"
#include "gl/context.h"

namespace wcg::gl {
namespace {

// EGL is loaded at run time, so that the program starts on a machine that has none.
GLADapiproc egl_function(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  const auto get = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
  return get(name);
}

class EglContext final : public Context {
 public:
  explicit EglContext(EGLDeviceEXT device)
      : display_(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr)) {
    // Before a display is initialised, glad can load only the functions of EGL 1.0.
    require(display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
                gladLoadEGL(display_, egl_function) != 0,
            "initialise the device");
    require(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "provide desktop OpenGL");

    for (const auto& [major, minor] : wanted_versions) {
      if (context_ == EGL_NO_CONTEXT) context_ = create(major, minor);
    }
    require(context_ != EGL_NO_CONTEXT, "create an OpenGL 3.3 core context");
    make_current();
    require(gladLoadGL(egl_function) != 0, "load the OpenGL functions");
  }

  // The display stays initialised: other code in the process may share it.
  ~EglContext() override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  void make_current() override {
    eglBindAPI(EGL_OPENGL_API);
    if (eglGetCurrentContext() == context_) return;
    require(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
            "make its context current on this thread");
  }

 private:
  static void require(bool succeeded, std::string_view step) {
    if (!succeeded) throw ResourceError("EGL could not {} (error {:#x})", step, eglGetError());
  }

  EGLContext create(int major, int minor) const {
    constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display_, wanted.data(), &config, 1, &count);
    const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           major,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           minor,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    return eglCreateContext(display_, config, EGL_NO_CONTEXT, attributes.data());
  }

  EGLDisplay display_;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::vector<ContextSource> egl_sources() {
  if (gladLoadEGL(EGL_NO_DISPLAY, egl_function) == 0) return {};
  if (eglQueryDevicesEXT == nullptr || eglGetPlatformDisplayEXT == nullptr) return {};
  std::array<EGLDeviceEXT, 64> devices{};
  EGLint count = 0;
  eglQueryDevicesEXT(devices.size(), devices.data(), &count);

  std::vector<ContextSource> sources;
  for (EGLint i = 0; i < count; ++i) {
    EGLDeviceEXT device = devices[i];
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    const bool software =
        extensions != nullptr &&
        std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
    sources.push_back({"EGL", software, [device] { return std::make_unique<EglContext>(device); }});
  }
  return sources;
}

}  // namespace wcg::gl
