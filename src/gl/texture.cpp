#include "gl/texture.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/memory.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

std::uint64_t textures_made = 0;

Handle make_texture() {
  GLuint id = 0;
  glGenTextures(1, &id);
  return {id, [](GLuint old) { glDeleteTextures(1, &old); }};
}

void bind_to_spare_unit(GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + Texture::spare_unit);
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

void wait_for_compute_passes(const Usage& usage) {
  if (usage.read >= 0 || usage.written >= 0) glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

}  // namespace

const FormatTraits& traits(Format format) {
  static constexpr std::array<FormatTraits, 5> table{{
      {GL_R32F, GL_RED, GL_FLOAT, 4, "", "r32f"},
      {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, "", "rgba32f"},
      {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT, 8, "", "rgba16_snorm"},
      {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, "u", "r32ui"},
      {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, "u", "rgba32ui"},
  }};
  return table[static_cast<int>(format)];
}

Handle make_framebuffer() {
  GLuint id = 0;
  glGenFramebuffers(1, &id);
  return {id, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

Texture::Texture(Format format, glm::ivec2 size, int layers, int stratum_rows)
    : handle_(make_texture()),
      serial_(++textures_made),
      format_(format),
      size_(size),
      layers_(layers),
      stratum_rows_(stratum_rows) {
  check_errors("running shaders");
  const FormatTraits& texel = traits(format);
  bind_to_spare_unit(id());
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  const glm::ivec3 stored = stratum_rows == 0 ? glm::ivec3(size, layers)
                                              : glm::ivec3(size.x, layers * stratum_rows,
                                                           (size.y - 1) / stratum_rows + 1);
  GLint most_layers = 0;
  glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_layers);
  if (stored.z > most_layers) {
    throw ResourceError(
        "a field needs {} layers, and the device's textures end at {}; use a smaller `ls`, or "
        "`backend cpu`",
        stored.z, most_layers);
  }
  if (has_version(4, 2)) {
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, texel.internal_format, stored.x, stored.y, stored.z);
  } else {
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, static_cast<GLint>(texel.internal_format), stored.x,
                 stored.y, stored.z, 0, texel.channels, texel.channel_type, nullptr);
  }
  if (glGetError() != GL_NO_ERROR) {
    check_errors("making a texture");
    throw ResourceError(
        "the device has no room for a texture of {}, or its driver takes none so large; use a "
        "smaller lattice or `ls`, more ranks with mpirun, or `backend cpu`",
        format_bytes(1.0 * size.x * size.y * layers * texel.bytes));
  }
}

void Texture::upload(int first_row, int rows, int first_layer, int layers, const void* texels) {
  wait_for_compute_passes(usage_);
  bind_to_spare_unit(id());
  const FormatTraits& texel = traits(format_);
  const auto fill = [&](int y, int z, int height, int depth, int first_given_row) {
    const std::size_t offset = std::size_t{1} * first_given_row * size_.x * texel.bytes;
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, y, z, size_.x, height, depth, texel.channels,
                    texel.channel_type, static_cast<const std::byte*>(texels) + offset);
  };
  if (stratum_rows_ == 0) {
    fill(first_row, first_layer, rows, layers, 0);
  } else {
    for (int layer = 0; layer < layers; ++layer) {
      for (int done = 0; done < rows;) {
        const int stratum = (first_row + done) / stratum_rows_;
        const int row = (first_row + done) % stratum_rows_;
        const int height = std::min(stratum_rows_ - row, rows - done);
        fill((first_layer + layer) * stratum_rows_ + row, stratum, height, 1, layer * rows + done);
        done += height;
      }
    }
  }
  check_errors("filling a texture");
}

void Texture::download(int first_row, int rows, int layer, void* texels) const {
  wait_for_compute_passes(usage_);
  const Handle framebuffer = make_framebuffer();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.id());
  glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, id(), 0, layer);
  glReadPixels(0, first_row, size_.x, rows, traits(format_).channels, traits(format_).channel_type,
               texels);
  check_errors("reading a texture");
}

}  // namespace wcg::gl
