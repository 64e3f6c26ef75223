#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gl/handle.h"

namespace wcg::gl {

struct ShaderSource {
  enum class Kind { vertex, fragment, compute };
  Kind kind;
  std::string text;
};

using UniformValue = std::variant<int, float, double, glm::ivec2, glm::ivec4, glm::uvec4, glm::vec2,
                                  glm::vec4, glm::dvec2>;

/// A uniform of one Program, which remembers its value so as not to send it twice.
class UniformSlot {
 public:
  explicit UniformSlot(int location) : location_(location) {}

  /// Its program must be in use. A uniform that the shaders do not use is ignored.
  void set(const UniformValue& value);

 private:
  int location_;
  std::optional<UniformValue> value_;
};

/// With the driver's own words.
struct RejectedShader : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Linked shaders. If WILSONCG_DUMP_SHADERS names a folder, each source is also saved there.
class Program {
 public:
  /// A driver may go on compiling in the background.
  explicit Program(const std::vector<ShaderSource>& sources);

  /// Waits for that, and throws a RejectedShader if it fails. It comes before any other use.
  void await();
  bool is_ready() const { return shaders_.empty(); }

  unsigned id() const { return handle_.id(); }
  UniformSlot& uniform(std::string_view name);

  /// True only the first time.
  bool take_first_run() { return !std::exchange(has_run_, true); }

 private:
  Handle handle_;
  std::vector<Handle> shaders_;
  bool has_run_ = false;
  std::map<std::string, UniformSlot, std::less<>> uniforms_;
};

}  // namespace wcg::gl
