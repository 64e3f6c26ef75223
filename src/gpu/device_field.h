#pragma once

#include <optional>
#include <utility>

#include "gpu/canvas.h"

namespace wcg::gpu {

/// A number that no other field or operator of this process has.
inline Index new_identity() {
  static Index last = 0;
  return ++last;
}

/// A Field in textures, laid out as shaders/gpu/vector_storage.glsl describes, with a slice for
/// each source.
class DeviceField final : public Field {
 public:
  DeviceField(const Canvas& canvas, const FieldShape& shape)
      : Field(shape),
        planes(canvas.make_planes(shape.precision, shape.sources * planes_of(shape))) {
    if (has_scales(shape)) scales = canvas.make_layers(gl::Format::r32f, shape.sources);
  }

  /// For one source.
  static int planes_of(const FieldShape& shape) { return planes_for(2 * shape.components()); }
  static bool has_scales(const FieldShape& shape) {
    return shape.precision == Precision::half && shape.spins > 1;
  }
  static int site_bytes(const FieldShape& shape) {
    return shape.sources *
           (planes_of(shape) * plane_bytes(shape.precision) + (has_scales(shape) ? 4 : 0));
  }
  /// 0 for null.
  static Index identity_of(const Field* field) {
    return field != nullptr ? dynamic_cast<const DeviceField&>(*field).identity_ : 0;
  }

  void trade_textures(DeviceField& other) {
    std::swap(planes, other.planes);
    std::swap(scales, other.scales);
  }

  gl::Texture planes;
  /// The largest component at each site of a half-precision Wilson vector.
  std::optional<gl::Texture> scales;

 private:
  Index identity_ = new_identity();
};

}  // namespace wcg::gpu
