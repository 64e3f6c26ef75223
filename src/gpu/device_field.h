#pragma once

#include <optional>

#include "gpu/canvas.h"

namespace wcg::gpu {

/// A Field in textures, laid out as shaders/gpu/vector.glsl describes, with a slice for each
/// source.
class DeviceField final : public Field {
 public:
  DeviceField(const Canvas& canvas, const FieldShape& shape)
      : Field(shape),
        planes(canvas.make_planes(shape.precision, shape.sources * planes_of(shape))) {
    if (shape.precision == Precision::half) {
      scales.emplace(gl::Format::r32f, canvas.size(), shape.sources);
    }
  }

  /// For one source.
  static int planes_of(const FieldShape& shape) { return planes_for(2 * shape.components()); }
  static int site_bytes(const FieldShape& shape) {
    const int scale_bytes = shape.precision == Precision::half ? 4 : 0;
    return shape.sources * (planes_of(shape) * plane_bytes(shape.precision) + scale_bytes);
  }

  gl::Texture planes;
  /// In half precision, the largest component of each site.
  std::optional<gl::Texture> scales;
};

}  // namespace wcg::gpu
