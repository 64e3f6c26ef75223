#include "gl/shader_library.h"

#include "core/error.h"
#include "core/text.h"

namespace wcg::gl {

// NOLINTNEXTLINE(misc-no-recursion): includes nest.
std::string expand_includes(const ShaderFiles& files, std::string_view path) {
  const auto file = files.find(path);
  if (file == files.end()) throw Error("there is no shader file {}", path);

  std::string text = fmt::format("#ifndef INCLUDED_{0}\n#define INCLUDED_{0}\n// {1}\n",
                                 std::distance(files.begin(), file), path);
  for (const std::string_view line : split(file->second, "\n")) {
    if (line.starts_with("#include")) {
      text += expand_includes(files, split(line, "\"").at(1));
    } else {
      text.append(line) += '\n';
    }
  }
  return text + "#endif\n";
}

}  // namespace wcg::gl
