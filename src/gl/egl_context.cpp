#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <string_view>

#include "core/error.h"
#include "gl/context.h"
#include "gl/functions.h"

// clang-format off
#define WILSONCG_EGL_FUNCTIONS(X) \
  X(eglBindAPI) X(eglChooseConfig) X(eglCreateContext) X(eglDestroyContext) \
  X(eglGetCurrentContext) X(eglGetError) X(eglGetPlatformDisplayEXT) X(eglInitialize) \
  X(eglMakeCurrent) X(eglQueryDevicesEXT) X(eglQueryDeviceStringEXT)
// clang-format on

namespace wcg::gl {
namespace {

WILSONCG_EGL_FUNCTIONS(WILSONCG_DECLARE_POINTER)  // NOLINT(readability-identifier-naming)

AnyFunction egl_function(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"))(name);
}

bool load_egl() {
  const auto find = egl_function;
  WILSONCG_EGL_FUNCTIONS(WILSONCG_LOAD_POINTER)
  return eglQueryDevicesEXT != nullptr && eglGetPlatformDisplayEXT != nullptr;
}

class EglContext final : public Context {
 public:
  explicit EglContext(EGLDeviceEXT device)
      : display_(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr)) {
    require(display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE,
            "initialise the device");
    require(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "provide desktop OpenGL");

    for (const auto& [major, minor] : wanted_versions) {
      for (const bool reports_resets : {true, false}) {
        if (context_ == EGL_NO_CONTEXT) context_ = create(major, minor, reports_resets);
      }
    }
    require(context_ != EGL_NO_CONTEXT, "create an OpenGL 3.3 core context");
    make_current();
    load_functions(egl_function);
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

  EGLContext create(int major, int minor, bool reports_resets) const {
    constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display_, wanted.data(), &config, 1, &count);
    const std::array<EGLint, 9> attributes{
        EGL_CONTEXT_MAJOR_VERSION,
        major,
        EGL_CONTEXT_MINOR_VERSION,
        minor,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET,
        EGL_NONE};
    return eglCreateContext(display_, config, EGL_NO_CONTEXT, attributes.data());
  }

  EGLDisplay display_;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::vector<ContextSource> egl_sources() {
  if (!load_egl()) return {};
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
