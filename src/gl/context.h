#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace wcg::gl {

/// The versions to ask for, best first. Some drivers give no more than they are asked for.
inline constexpr std::array<std::array<int, 2>, 2> wanted_versions{{{4, 3}, {3, 3}}};

/// An OpenGL core context of version 3.3 or later, current on the calling thread, with the OpenGL
/// functions loaded for it.
class Context {
 public:
  virtual ~Context() = default;
  virtual void make_current() = 0;
};

/// A way to a context that may or may not work.
struct ContextSource {
  /// "EGL" or "GLFW".
  std::string system;
  /// Set where that is known without opening it.
  bool software;
  /// Throws a ResourceError with the reason.
  std::function<std::unique_ptr<Context>()> open;
};

/// The EGL devices, which need no display.
std::vector<ContextSource> egl_sources();

/// A hidden window on the desktop, if there is one.
std::vector<ContextSource> glfw_sources();

}  // namespace wcg::gl
