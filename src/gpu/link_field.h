#pragma once

#include <array>
#include <string>

#include "gpu/canvas.h"
#include "lattice/backend.h"

namespace wcg::gpu {

/// A matrix for each site and direction, in a texture for each parity; see
/// shaders/gpu/link_storage.glsl. A pass that writes one has the four directions as its slices.
class LinkField {
 public:
  /// With undefined contents. A stored element of 1 stands for `range`.
  LinkField(const Canvas& canvas, const Storage& storage, double range = 1);

  /// `range` bounds the modulus of every element.
  static LinkField upload(const Canvas& canvas, const GaugeField& gauge, const Storage& storage,
                          double range = 1);
  /// These links, which must have 18 reals and a range of 1, stored in another way. Double
  /// precision packs only to double, and single to single or half.
  LinkField packed(const Canvas& canvas, const Storage& storage, double range = 1) const;

  const Storage& storage() const { return storage_; }
  double range() const { return range_; }
  gl::Texture& texture(Parity parity) { return textures_[static_cast<int>(parity)]; }
  const gl::Texture& texture(Parity parity) const { return textures_[static_cast<int>(parity)]; }

  /// Gives a pass over `parity` the inputs NAME_here and NAME_there.
  void bind(gl::Pass& pass, const std::string& name, Parity parity) const;

  static int site_bytes(const Storage& storage) {
    return dimensions * planes_for(storage.link_reals) * plane_bytes(storage.link_precision());
  }

 private:
  void pack(const Canvas& canvas, const gl::Texture& unpacked, Parity parity);

  Storage storage_;
  double range_;
  std::array<gl::Texture, 2> textures_;
};

/// The precision in which fields of `stored` precision are computed.
constexpr Precision arithmetic_for(Precision stored) { return std::max(stored, Precision::single); }

}  // namespace wcg::gpu
