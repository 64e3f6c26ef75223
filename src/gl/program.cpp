#include "gl/program.h"

#include <array>
#include <cstdlib>

#include "core/atomic_file.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

constexpr std::array<GLenum, 3> shader_types{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER,
                                             GL_COMPUTE_SHADER};
constexpr std::array shader_extensions{"vert", "frag", "comp"};

void send(GLint at, int v) { glUniform1i(at, v); }
void send(GLint at, float v) { glUniform1f(at, v); }
void send(GLint at, double v) { glUniform1d(at, v); }
void send(GLint at, glm::ivec2 v) { glUniform2i(at, v.x, v.y); }
void send(GLint at, glm::ivec4 v) { glUniform4i(at, v.x, v.y, v.z, v.w); }
void send(GLint at, glm::uvec4 v) { glUniform4ui(at, v.x, v.y, v.z, v.w); }
void send(GLint at, glm::vec2 v) { glUniform2f(at, v.x, v.y); }
void send(GLint at, glm::vec4 v) { glUniform4f(at, v.x, v.y, v.z, v.w); }
void send(GLint at, glm::dvec2 v) { glUniform2d(at, v.x, v.y); }

void dump_if_asked(const ShaderSource& source) {
  const char* folder = std::getenv("WILSONCG_DUMP_SHADERS");
  if (folder == nullptr) return;
  write_text_file(fmt::format("{}/{:016x}.{}", folder, std::hash<std::string>()(source.text),
                              shader_extensions[static_cast<int>(source.kind)]),
                  source.text);
}

void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get_status,
                     PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = GL_FALSE;
  get_status(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 2048> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw RejectedShader(log.data());
}

Handle compile(const ShaderSource& source) {
  dump_if_asked(source);
  Handle shader(glCreateShader(shader_types[static_cast<int>(source.kind)]),
                [](GLuint old) { glDeleteShader(old); });
  const char* text = source.text.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  return shader;
}

}  // namespace

Program::Program(const std::vector<ShaderSource>& sources)
    : handle_(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); }) {
  for (const ShaderSource& source : sources)
    glAttachShader(id(), shaders_.emplace_back(compile(source)).id());
  glLinkProgram(id());
}

void Program::await() {
  for (const Handle& shader : shaders_)
    require_success(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  require_success(id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
  shaders_.clear();
}

UniformSlot& Program::uniform(std::string_view name) {
  auto found = uniforms_.find(name);
  if (found == uniforms_.end()) {
    const std::string text(name);
    found = uniforms_.emplace(text, glGetUniformLocation(id(), text.c_str())).first;
  }
  return found->second;
}

void UniformSlot::set(const UniformValue& value) {
  if (location_ < 0 || value_ == value) return;
  value_ = value;
  std::visit([this](auto held) { send(location_, held); }, value);
}

}  // namespace wcg::gl
