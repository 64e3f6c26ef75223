#include "gl/device_info.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace wcg::gl {
namespace {

std::string query_text(GLenum what) {
  const GLubyte* text = glGetString(what);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

int query_integer(GLenum what) {
  std::array<GLint, 4> values{};  // Some queries answer with four numbers.
  glGetIntegerv(what, values.data());
  return values[0];
}

bool is_software(const std::string& renderer) {
  constexpr std::array words{"llvmpipe", "softpipe", "swrast", "swiftshader", "software"};
  const std::string lowered = lower_case(renderer);
  return std::ranges::any_of(
      words, [&](const char* word) { return lowered.find(word) != std::string::npos; });
}

}  // namespace

DeviceInfo query_device_info() {
  DeviceInfo info;
  info.renderer = query_text(GL_RENDERER);
  info.vendor = query_text(GL_VENDOR);
  info.version = query_text(GL_VERSION);
  info.software = is_software(info.renderer);
  info.has_compute = GLAD_GL_VERSION_4_3 != 0 && GLAD_GL_ARB_buffer_storage != 0;
  info.max_texture_size = query_integer(GL_MAX_TEXTURE_SIZE);
  info.max_texture_layers = query_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
  info.max_draw_buffers = query_integer(GL_MAX_DRAW_BUFFERS);
  info.max_texture_units = query_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
  if (info.has_compute) {
    info.max_group_invocations = query_integer(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
  }
  if (!info.software) info.free_bytes = query_free_bytes();
  return info;
}

std::optional<double> query_free_bytes() {
  if (GLAD_GL_NVX_gpu_memory_info != 0) {
    return 1024.0 * query_integer(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
  }
  if (GLAD_GL_ATI_meminfo != 0) return 1024.0 * query_integer(GL_TEXTURE_FREE_MEMORY_ATI);
  return std::nullopt;
}

}  // namespace wcg::gl
