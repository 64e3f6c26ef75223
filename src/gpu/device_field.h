#pragma once

#include <optional>

#include "core/memory.h"
#include "gpu/canvas.h"
#include "lattice/field.h"

namespace wcg::gpu {

/// How the elements of a field lie in the layers of its texture, part after part.
///
/// A pass writes one *slice* of it at a time, and a fragment shader only eight planes. So blocks
/// take several slices each. On a wide canvas an element is one plane, and all the sources of a
/// vector are one slice, so that they share the loads of a stencil.
struct Layout {
  Layout(const Canvas& canvas, const FieldType& type);

  /// Of one element at one texel, as stored.
  int reals;
  int planes_per_element;
  int planes_per_slice;
  int slices;
};

/// A Field in one texture. Only vectors may have both parities there; other fields are Halves.
class DeviceField final : public Field {
 public:
  DeviceField(wcg::Backend& backend, const Canvas& canvas, const FieldType& type);

  bool is_on_host() const override { return false; }
  /// A number that no other field of this process has; 0 for null.
  static Index identity_of(const Field* field) {
    return field != nullptr ? static_cast<const DeviceField&>(field->part(Parity::even)).identity_
                            : 0;
  }
  void trade_textures(DeviceField& other) {
    std::swap(planes, other.planes);
    std::swap(scales, other.scales);
  }

 private:
  Index identity_;
  MemoryClaim claim_;

 public:
  Layout layout;
  gl::Texture planes;
  /// The largest component at each site and slice of a vector in half precision, unless its planes
  /// have a channel to spare.
  std::optional<gl::Texture> scales;
};

inline const DeviceField& on_device(const Field& field) {
  return dynamic_cast<const DeviceField&>(field);
}
inline DeviceField& on_device(Field& field) { return dynamic_cast<DeviceField&>(field); }

}  // namespace wcg::gpu
