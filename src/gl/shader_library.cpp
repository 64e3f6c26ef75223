#include "gl/shader_library.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.h"
#include "core/names.h"
#include "core/text.h"

namespace wcg::gl {
namespace {

std::string read_shader(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("cannot read the shader '{}'", path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  std::string text = bytes.str();
  if (text.find('\0') != std::string::npos)
    throw InputError("the shader '{}' is not plain text; save it as UTF-8", path.string());
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  return text;
}

// NOLINTNEXTLINE(misc-no-recursion): includes nest.
std::string expand(const ShaderFiles& files, std::string_view path, Names including) {
  const auto file = files.find(path);
  if (file == files.end()) {
    throw InputError("there is no shader file {}{}", path,
                     including.empty() ? "" : ", which " + including.back() + " includes");
  }
  if (std::ranges::count(including, path) > 0) return "";
  including.emplace_back(path);

  const auto number = 1 + std::distance(files.begin(), file);
  std::string text = fmt::format(
      "#ifndef INCLUDED_{0}\n#define INCLUDED_{0}\n// {1}\n#line 1 {0}\n", number, path);
  int next_line = 1;
  for (const std::string_view line : split(file->second, "\n")) {
    ++next_line;
    const std::string_view code = trim(line);
    const bool includes = code.starts_with("#include") && std::ranges::count(code, '"') >= 2;
    text += includes ? expand(files, split(code, "\"")[1], including) : std::string(line) + '\n';
    // A branch that is skipped may hide an include, whose lines the compiler then counts.
    if (includes || code.starts_with("#el") || code.starts_with("#endif"))
      text += fmt::format("#line {} {}\n", next_line, number);
  }
  return text + "#endif\n";
}

}  // namespace

ShaderFiles shaders_from(const std::string& folder) {
  ShaderFiles files = embedded_shaders();
  bool replaces = false;
  std::error_code failure;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           folder, std::filesystem::directory_options::skip_permission_denied, failure)) {
    // Editors leave hidden files with the same ending.
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".glsl" || path.filename().string().starts_with('.')) continue;
    replaces |= !files.insert_or_assign(path.lexically_relative(folder), read_shader(path)).second;
  }
  if (failure) throw InputError("cannot read the folder '{}': {}", folder, failure.message());
  if (!replaces) {
    throw InputError(
        "'{}' holds none of the shaders; they must lie under their own paths, such as "
        "gpu/operators/wilson.glsl",
        folder);
  }
  return files;
}

std::string expand_includes(const ShaderFiles& files, std::string_view path) {
  return expand(files, path, {});
}

std::string with_file_names(std::string_view log, const ShaderFiles& files) {
  std::string named;
  for (std::string_view line : split(trim(log), "\n")) {
    std::size_t number = 0;
    const char* rest = std::from_chars(line.data(), line.data() + line.size(), number).ptr;
    if (number >= 1 && number <= files.size()) {
      named += std::next(files.begin(), static_cast<std::ptrdiff_t>(number) - 1)->first;
      line.remove_prefix(rest - line.data());
    }
    named.append(line) += '\n';
  }
  return std::string(trim(named));
}

}  // namespace wcg::gl
