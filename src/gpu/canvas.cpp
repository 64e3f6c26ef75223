#include "gpu/canvas.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "core/memory.h"

namespace wcg::gpu {
namespace {

constexpr int texel_bytes = 16;
// NVIDIA's driver pads a texture's height to a multiple of this.
constexpr int usual_stratum_rows = 128;
// Large enough to give each thread its own huge page to map.
constexpr Index band_bytes = Index{32} << 20;

glm::ivec2 texture_size(const Geometry& geometry, int limit) {
  const Index width = Index{geometry.extent(0)} / 2 * geometry.extent(1);
  const Index height = Index{geometry.extent(2)} * geometry.extent(3);
  if (width <= limit && height <= limit) return {width, height};

  const Index sites = geometry.half_volume();
  const auto side = static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(sites))));
  if (side > limit) {
    throw ResourceError(
        "one plane of a {} lattice needs {}, and the device's textures end at {} texels a side; "
        "use a smaller lattice or `backend cpu`",
        to_string(geometry.lattice()), format_bytes(static_cast<double>(sites) * texel_bytes),
        limit);
  }
  const Index wrapped_width = std::min<Index>((side + 15) / 16 * 16, limit);
  return {wrapped_width, (sites + wrapped_width - 1) / wrapped_width};
}

/// Moves planes between the sites and a texture a band of rows at a time. On the host, a band lies
/// layer by layer.
template <typename Real>
class Bands {
 public:
  static constexpr int channels = texel_bytes / sizeof(Real);

  Bands(const Canvas& canvas, const Canvas::Span& span)
      : canvas_(canvas),
        size_(canvas.size()),
        reals_(span.reals),
        first_layer_(span.first_plane * 4 / channels),
        layers_(span.planes * 4 / channels),
        rows_(static_cast<int>(std::clamp<Index>(
            band_bytes / (Index{size_.x} * layers_ * texel_bytes), 1, size_.y))) {}

  void upload(gl::Texture& texture, const std::function<const double*(Index)>& reals_at) const {
    gl::Uploader& uploader = canvas_.device().uploader();
    for (int row = 0; row < size_.y; row += rows_) {
      auto* band = static_cast<Real*>(
          uploader.room(canvas_.stage(), texels_from(row) * layers_ * texel_bytes));
      // The last row may have texels that are no sites.
      if (row + rows_ >= size_.y && canvas_.texels() < Index{size_.x} * size_.y)
        std::fill_n(band, texels_from(row) * layers_ * channels, 0);
      for_each_texel(row, band, [&](Index n, Real* texel, Index layer_stride) {
        const double* reals = reals_of_texel(n, reals_at);
        for (int i = 0; i < layers_ * channels; ++i) {
          texel[i / channels * layer_stride + i % channels] =
              i < reals_ ? static_cast<Real>(reals[i]) : 0;
        }
      });
      uploader.send(canvas_.stage(), texture, row, rows_from(row), first_layer_, layers_);
    }
  }

  void download(const gl::Texture& texture, const std::function<double*(Index)>& reals_at) const {
    for (int row = 0; row < size_.y; row += rows_) {
      const auto* band = static_cast<const Real*>(canvas_.device().downloader().download(
          canvas_.stage(), texture, row, rows_from(row), first_layer_, layers_));
      for_each_texel(row, band, [&](Index n, const Real* texel, Index layer_stride) {
        double* reals = reals_of_texel(n, reals_at);
        for (int i = 0; i < reals_; ++i)
          reals[i] = texel[i / channels * layer_stride + i % channels];
      });
    }
  }

 private:
  int rows_from(int row) const { return std::min(rows_, size_.y - row); }
  Index texels_from(int row) const { return Index{rows_from(row)} * size_.x; }

  template <typename Pointer>
  Pointer reals_of_texel(Index n, const std::function<Pointer(Index)>& reals_at) const {
    if (!canvas_.is_wide()) return reals_at(n);
    const int width = canvas_.site_shape().x;
    const Index x = n % size_.x;
    const Index y = n / size_.x;
    return reals_at((x + y / 2 * size_.x) / width) + 4 * (x % width * 2 + y % 2);
  }

  template <typename Pointer, typename Visit>
  void for_each_texel(int row, Pointer band, const Visit& visit) const {
    const Index first = Index{row} * size_.x;
    const Index texels = texels_from(row);
    parallel_for(std::min(texels, canvas_.texels() - first),
                 [&](Index i) { visit(first + i, band + i * channels, texels * channels); });
  }

  const Canvas& canvas_;
  glm::ivec2 size_;
  int reals_;
  int first_layer_;
  int layers_;
  int rows_;
};

}  // namespace

std::string literal(const Extents& extents) {
  return fmt::format("ivec4({}, {}, {}, {})", extents[0], extents[1], extents[2], extents[3]);
}

Canvas::Canvas(std::shared_ptr<gl::Device> device, gl::Stage stage, const Geometry& geometry,
               const CanvasLimits& limits)
    : device_(std::move(device)),
      stage_(stage),
      geometry_(geometry),
      size_(texture_size(geometry, std::min(limits.widest, device_->info().max_texture_size))) {
  const bool is_large =
      geometry.half_volume() > limits.most_plain_sites && size_.y > usual_stratum_rows;
  if (stage_ != gl::Stage::compute || !is_large) return;
  // A Wilson vector of doubles on the whole lattice.
  constexpr int layers_per_slice = 24;
  const unsigned room = device_->info().max_texture_size / (layers_per_slice * limits.slices);
  stratum_rows_ = std::min<int>(usual_stratum_rows, static_cast<int>(std::bit_floor(room)));
}

Canvas Canvas::wide(const Geometry& geometry, int width) const {
  Canvas wide = *this;
  wide.geometry_ = geometry;
  wide.site_shape_ = {width, 2};
  wide.size_ = wide.site_shape_ * glm::ivec2(geometry.extent(0) / 2 * geometry.extent(1),
                                             geometry.extent(2) * geometry.extent(3));
  wide.stratum_rows_ = 0;
  const int limit = device_->info().max_texture_size;
  if (wide.size_.x > limit || wide.size_.y > limit) {
    throw ResourceError("it needs textures of {} by {} texels, and the device's end at {} a side",
                        wide.size_.x, wide.size_.y, limit);
  }
  return wide;
}

glm::ivec2 Canvas::texel_of(Index half_index, int n) const {
  const int row_length = size_.x / site_shape_.x;
  return site_shape_ * glm::ivec2(half_index % row_length, half_index / row_length) +
         glm::ivec2(n / 2, n % 2);
}

gl::Texture Canvas::make_planes(Precision precision, int planes) const {
  if (precision == Precision::double_) return make_layers(gl::Format::rgba32ui, 2 * planes);
  return make_layers(precision == Precision::half ? gl::Format::rgba16_snorm : gl::Format::rgba32f,
                     planes);
}

gl::Pass Canvas::make_pass(bool double_math) const {
  gl::Pass pass;
  pass.define("EXTENT_X", geometry_.extent(0))
      .define("EXTENT_Y", geometry_.extent(1))
      .define("EXTENT_Z", geometry_.extent(2))
      .define("EXTENT_T", geometry_.extent(3))
      .define("ROW_LENGTH", size_.x / site_shape_.x);
  if (is_wide()) pass.define("SITE_WIDTH", site_shape_.x);
  if (double_math) pass.define("DOUBLE_MATH");
  if (!geometry_.is_split()) return pass;
  const Coordinates& origin = geometry_.origin();
  pass.define("IS_BLOCK")
      .define("OWN_EXTENTS", literal(geometry_.block()))
      .define("LATTICE_EXTENTS", literal(geometry_.lattice()))
      .uniform("block_origin", glm::ivec4(origin[0], origin[1], origin[2], origin[3]));
  return pass;
}

gl::Launch Canvas::launch(int slices, const gl::Tiling& tiling, int helpers) const {
  gl::Launch launch{stage_, size_, slices, tiling};
  if (helpers > 1 && stage_ == gl::Stage::compute && is_small()) {
    launch.helpers = helpers;
    launch.tiling.group = tiling.warp_shape();
  }
  // Slices share a work group, which must leave each invocation its registers.
  glm::ivec2& group = launch.tiling.group;
  while (group.x * group.y * launch.slices_in_group() > 512 &&
         group.x * group.y > gl::Tiling::warp_size)
    (group.y > tiling.warp_shape().y ? group.y : group.x) /= 2;
  return launch;
}

void Canvas::run(const gl::Pass& pass, int slices, std::optional<int> only_slice,
                 const gl::Tiling& tiling, int helpers) const {
  gl::Launch where = launch(slices, tiling, helpers);
  where.only_slice = only_slice;
  device_->queue().run(pass, where);
}

void Canvas::upload(gl::Texture& texture, const Span& span,
                    const std::function<const double*(Index)>& reals) const {
  if (texture.format() == gl::Format::rgba32ui)
    return Bands<double>(*this, span).upload(texture, reals);
  Bands<float>(*this, span).upload(texture, reals);
}

void Canvas::download(const gl::Texture& texture, const Span& span,
                      const std::function<double*(Index)>& reals) const {
  if (texture.format() == gl::Format::rgba32ui)
    return Bands<double>(*this, span).download(texture, reals);
  Bands<float>(*this, span).download(texture, reals);
}

}  // namespace wcg::gpu
