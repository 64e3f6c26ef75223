#pragma once

#include <functional>
#include <memory>

#include "gl/device.h"
#include "lattice/field_type.h"

namespace wcg::gpu {

struct CanvasLimits {
  /// Textures are (Nx/2 Ny) by (Nz Nt) texels, or wrapped into a square if that is over this or the
  /// device's limit.
  int widest = 1 << 15;
  /// With more sites of one parity, the compute stage interleaves its textures. Below that, working
  /// out the addresses costs more than it saves.
  Index most_plain_sites = 1 << 19;
  /// Of the fifth dimension. An interleaved texture is as tall as a stratum of all its layers.
  int slices = 1;
};

/// A lattice laid out on a device's textures, one site of one parity to a texel, and the stage that
/// runs kernels over it.
///
/// On a *wide* canvas a site has a texel for each plane of a vector: its colours across, and its
/// two chiralities down. A coarse lattice has too few sites to keep a device busy otherwise.
class Canvas {
 public:
  /// Some consecutive planes of a texture, and as many reals at each texel as they hold, or fewer.
  struct Span {
    int first_plane;
    int planes;
    int reals;
  };

  /// Throws a ResourceError if the device's textures cannot hold the sites.
  Canvas(std::shared_ptr<gl::Device> device, gl::Stage stage, const Geometry& geometry,
         const CanvasLimits& limits = {});
  /// On the same device and stage.
  Canvas wide(const Geometry& geometry, int width) const;

  gl::Device& device() const { return *device_; }
  gl::Stage stage() const { return stage_; }
  const Geometry& geometry() const { return geometry_; }
  glm::ivec2 size() const { return size_; }
  /// The texels of a site, across and down.
  glm::ivec2 site_shape() const { return site_shape_; }
  int site_texels() const { return site_shape_.x * site_shape_.y; }
  bool is_wide() const { return site_texels() > 1; }
  /// Those that hold sites, which come first in the order of the rows.
  Index texels() const { return geometry_.half_volume() * site_texels(); }
  /// Of the n-th plane of a wide site, or of a site.
  glm::ivec2 texel_of(Index half_index, int n = 0) const;
  /// Whether an invocation for each texel leaves most of a large device idle.
  bool is_small() const { return texels() < 1 << 15; }
  int stratum_rows() const { return stratum_rows_; }

  gl::Texture make_layers(gl::Format format, int layers) const {
    return {format, size_, layers, stratum_rows_};
  }
  gl::Texture make_planes(Precision precision, int planes) const;

  /// A pass that knows the lattice, for shaders/gpu/site.glsl and real.glsl.
  gl::Pass make_pass(bool double_math) const;
  /// Over every site. The helpers of a long sum take part only where they pay.
  gl::Launch launch(int slices, const gl::Tiling& tiling, int helpers = 1) const;
  void run(const gl::Pass& pass, int slices = 1, std::optional<int> only_slice = {},
           const gl::Tiling& tiling = {}, int helpers = 1) const;

  /// For single- and double-precision textures. `reals` finds those of a site by its half index,
  /// and runs on many threads. What they leave of the planes is zero.
  void upload(gl::Texture& texture, const Span& span,
              const std::function<const double*(Index)>& reals) const;
  void download(const gl::Texture& texture, const Span& span,
                const std::function<double*(Index)>& reals) const;

 private:
  std::shared_ptr<gl::Device> device_;
  gl::Stage stage_;
  Geometry geometry_;
  glm::ivec2 size_;
  glm::ivec2 site_shape_{1, 1};
  int stratum_rows_ = 0;
};

/// Planes of four reals that hold this many.
constexpr int planes_for(int reals) { return (reals + 3) / 4; }

/// In GLSL.
std::string literal(const Extents& extents);

}  // namespace wcg::gpu
