#pragma once

#include <map>
#include <string>
#include <string_view>

namespace wcg::gl {

/// Text by path under shaders/.
using ShaderFiles = std::map<std::string, std::string, std::less<>>;

/// The files as they were when the program was built.
ShaderFiles embedded_shaders();

/// Those, with each one replaced that has a file of its path under `folder`, and any new ones.
/// Throws an InputError if none is replaced.
ShaderFiles shaders_from(const std::string& folder);

/// The text of `path` with each line `#include "other/path.glsl"` replaced by that file. A file
/// takes effect once, however often it is included.
std::string expand_includes(const ShaderFiles& files, std::string_view path);

/// A compiler's messages on such a text, with paths in place of its numbers for the files.
std::string with_file_names(std::string_view log, const ShaderFiles& files);

}  // namespace wcg::gl
