#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl/handle.h"

namespace wcg::gl {

struct ShaderSource {
  enum class Kind { vertex, fragment, compute };
  Kind kind;
  std::string text;
};

/// Linked shaders. If WILSONCG_DUMP_SHADERS names a folder, each source is also saved there.
class Program {
 public:
  explicit Program(const std::vector<ShaderSource>& sources);

  unsigned id() const { return handle_.id(); }
  /// -1 for a uniform that the shaders do not use, which OpenGL then ignores.
  int location(std::string_view uniform);

 private:
  Handle handle_;
  std::map<std::string, int, std::less<>> locations_;
};

}  // namespace wcg::gl
