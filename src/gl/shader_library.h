#pragma once

#include <map>
#include <string>
#include <string_view>

namespace wcg::gl {

/// Text by path under shaders/.
using ShaderFiles = std::map<std::string, std::string, std::less<>>;

/// The files as they were when the program was built.
ShaderFiles embedded_shaders();

/// The text of `path` with each line `#include "other/path.glsl"` replaced by that file. A file
/// takes effect once, however often it is included.
std::string expand_includes(const ShaderFiles& files, std::string_view path);

}  // namespace wcg::gl
