#pragma once

#include <vector>

#include "gpu/canvas.h"
#include "gpu/ghost_exchange.h"
#include "lattice/gauge_field.h"

namespace wcg::update {

/// Throws a ResourceError that names `purpose` and the bytes needed, unless the device has them.
void require_room(const gl::Device& device, double bytes, std::string_view purpose);

/// SU(3) links that change on a device, as two rows in single precision. Unlike a gpu::LinkField
/// it has a texture for each direction and parity, so that a pass can write one and read the rest.
class DeviceGauge {
 public:
  static constexpr int planes = gpu::planes_for(12);

  /// With undefined contents. The canvas must outlive it.
  explicit DeviceGauge(const gpu::Canvas& canvas);

  void upload(const GaugeField& gauge);
  /// The first two rows exactly as they are stored, so that upload() restores every bit.
  GaugeField download() const;

  gl::Texture& texture(Parity parity, int mu) { return textures_[slot(parity, mu)]; }
  /// After a change of that texture.
  void refresh_ghosts(Parity parity, int mu);

  /// A pass of `kernel` over `parity` that sees these links through shaders/update/frame.glsl, with
  /// its axes in the given directions.
  gl::Pass make_pass(std::string_view kernel, Parity parity, glm::ivec4 directions) const;
  void run(const gl::Pass& pass) const;

  /// The axes that start with `mu`.
  static glm::ivec4 axes_from(int mu) { return (glm::ivec4(0, 1, 2, 3) + mu) % dimensions; }
  static int slot(Parity parity, int mu) { return dimensions * static_cast<int>(parity) + mu; }

  /// A texture for each slot. Throws a ResourceError, with the bytes needed, if there is no room.
  static std::vector<gl::Texture> make_textures(const gpu::Canvas& canvas, int planes_each);

 private:
  const gpu::Canvas* canvas_;
  std::vector<gl::Texture> textures_;
  /// Made when it is first needed.
  std::unique_ptr<gpu::GhostExchange> exchange_;
};

}  // namespace wcg::update
