#include "gl/functions.h"

#include <set>
#include <string>

namespace wcg::gl {
namespace {

std::pair<GLint, GLint> context_version;
std::set<std::string, std::less<>> context_extensions;

}  // namespace

void load_functions(AnyFunction (*find)(const char* name)) {
  WILSONCG_GL_FUNCTIONS(WILSONCG_LOAD_POINTER)

  glGetIntegerv(GL_MAJOR_VERSION, &context_version.first);
  glGetIntegerv(GL_MINOR_VERSION, &context_version.second);
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  context_extensions.clear();
  for (GLint i = 0; i < count; ++i)
    context_extensions.emplace(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)));
}

bool has_version(int major, int minor) { return context_version >= std::pair(major, minor); }

bool has_extension(std::string_view name) { return context_extensions.contains(name); }

}  // namespace wcg::gl
