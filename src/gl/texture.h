#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <map>
#include <vector>

#include "gl/handle.h"

namespace wcg::gl {

enum class Format { r32f, rgba32f, rgba16_snorm, r32ui, rgba32ui };

struct FormatTraits {
  unsigned internal_format;
  unsigned channels;
  unsigned channel_type;
  int bytes;
  /// "u" where GLSL needs usampler, uimage and uvec4.
  const char* glsl_prefix;
  const char* glsl_layout;
};

const FormatTraits& traits(Format format);

/// A 2D array texture with undefined contents at first.
///
/// A texture may be *interleaved*: stored as strata of a few rows, with all layers of a stratum
/// together. A pass over many large layers then stays within the addresses that the device's TLB
/// covers. Only compute passes can use one, and they find its texels with `place_of`.
class Texture {
 public:
  /// The texture unit that transfers use, and passes do not.
  static constexpr int spare_unit = 31;

  /// Throws a ResourceError, with the bytes needed, if the device has no room for it.
  /// `stratum_rows` is 0 unless it is to be interleaved.
  Texture(Format format, glm::ivec2 size, int layers, int stratum_rows = 0);

  unsigned id() const { return handle_.id(); }
  /// Unlike an id, never given to another texture.
  std::uint64_t serial() const { return serial_; }
  Format format() const { return format_; }
  glm::ivec2 size() const { return size_; }
  int layers() const { return layers_; }
  int stratum_rows() const { return stratum_rows_; }
  Usage& usage() const { return usage_; }

  /// Fills whole rows of consecutive layers from `texels`, which holds them layer by layer.
  void upload(int first_row, int rows, int first_layer, int layers, const void* texels);
  /// The reverse, for one layer; not if interleaved, nor for rgba16_snorm, which a driver may
  /// clamp. With a pixel buffer bound, `texels` is an offset into it and the call does not wait.
  void download(int first_row, int rows, int layer, void* texels) const;

  /// Framebuffers whose first attachment is this texture, by a key of the Queue's choice.
  std::map<std::vector<std::uint64_t>, Handle>& framebuffers() const { return framebuffers_; }

 private:
  Handle handle_;
  std::uint64_t serial_;
  Format format_;
  glm::ivec2 size_;
  int layers_;
  int stratum_rows_;
  mutable Usage usage_;
  mutable std::map<std::vector<std::uint64_t>, Handle> framebuffers_;
};

Handle make_framebuffer();

}  // namespace wcg::gl
