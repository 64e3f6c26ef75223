#include "gl/device_info.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/memory.h"
#include "core/text.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

std::string query_text(GLenum what) {
  const GLubyte* text = glGetString(what);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

// Of extensions that the core header lacks.
constexpr GLenum dedicated_memory_nvx = 0x9047;
constexpr GLenum available_memory_nvx = 0x9049;
constexpr GLenum texture_free_memory_ati = 0x87FC;
constexpr GLenum device_uuid_ext = 0x9597;

constexpr double largest_carve_out = 4.0 * (1 << 30);

/// Some queries answer with four numbers.
std::array<GLint, 4> query_integers(GLenum what) {
  std::array<GLint, 4> values{};
  glGetIntegerv(what, values.data());
  return values;
}

int query_integer(GLenum what) { return query_integers(what)[0]; }

std::string query_uuid() {
  if (!has_extension("GL_EXT_memory_object")) return "";
  std::array<GLubyte, 16> uuid{};
  glGetUnsignedBytei_vEXT(device_uuid_ext, 0, uuid.data());
  return fmt::format("{:02x}", fmt::join(uuid, ""));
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
  info.has_compute = has_version(4, 3) && has_extension("GL_ARB_buffer_storage");
  info.identity = query_uuid();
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
  const bool has_nvx = has_extension("GL_NVX_gpu_memory_info");
  if (has_extension("GL_ATI_meminfo")) {
    const std::array free = query_integers(texture_free_memory_ati);
    const int total = has_nvx ? query_integer(dedicated_memory_nvx) : free[0];
    return usable_bytes(1024.0 * total, 1024.0 * free[0], 1024.0 * free[2]);
  }
  if (has_nvx) return 1024.0 * query_integer(available_memory_nvx);
  return std::nullopt;
}

// No query tells an integrated GPU from a small card, whose driver pages to the host instead.
double usable_bytes(double own_total, double own_free, double shared_free) {
  if (own_total > largest_carve_out) return own_free;
  return own_free + std::min(shared_free, available_host_bytes());
}

}  // namespace wcg::gl
