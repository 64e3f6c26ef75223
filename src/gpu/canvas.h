#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gpu/executor.h"
#include "lattice/field.h"
#include "lattice/geometry.h"

namespace wcg::gpu {

/// A lattice laid out on a device's textures, one site of one parity to a texel, and the stage that
/// runs kernels over it.
class Canvas {
 public:
  /// Hands over the reals of one site: four for each plane.
  using Fill = std::function<void(Index half_index, double* reals)>;
  using Drain = std::function<void(Index half_index, const double* reals)>;

  /// The textures are (Nx/2 Ny) by (Nz Nt) texels, or folded if that is over `widest` or the
  /// device's limit. Throws a ResourceError if the device cannot hold the sites even so.
  Canvas(const Executor& executor, const Geometry& geometry, int widest = 1 << 15);

  gl::Device& device() const { return *device_; }
  gl::Stage stage() const { return stage_; }
  const Geometry& geometry() const { return geometry_; }
  glm::ivec2 size() const { return size_; }

  gl::Texture make_layers(gl::Format format, int layers) const {
    return {format, size_, layers, stratum_rows_};
  }
  gl::Texture make_planes(Precision precision, int planes) const;

  /// A pass that knows the lattice, for shaders/gpu/site.glsl and real.glsl.
  gl::Pass make_pass(bool double_math) const;
  /// Over every site.
  gl::Launch launch(int slices, const gl::Tiling& tiling) const;
  void run(const gl::Pass& pass, int slices = 1, const gl::Tiling& tiling = {}) const {
    device_->queue().run(pass, launch(slices, tiling));
  }

  /// Transfers consecutive planes of a single- or double-precision texture. The callback runs on
  /// many threads; reals that a Fill leaves alone are zero.
  void upload(gl::Texture& texture, int first_plane, int planes, const Fill& fill) const;
  void download(const gl::Texture& texture, int first_plane, int planes, const Drain& drain) const;

 private:
  std::shared_ptr<gl::Device> device_;
  gl::Stage stage_;
  Geometry geometry_;
  glm::ivec2 size_;
  int stratum_rows_ = 0;
};

/// Planes of four reals that hold this many.
constexpr int planes_for(int reals) { return (reals + 3) / 4; }

/// Of one plane at one site.
constexpr int plane_bytes(Precision precision) { return 8 << static_cast<int>(precision); }

}  // namespace wcg::gpu
