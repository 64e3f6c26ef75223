#include "update/device_gauge.h"

#include <algorithm>

#include "core/error.h"
#include "core/memory.h"

namespace wcg::update {
namespace {

constexpr int stored_elements = 2 * colours;

}  // namespace

void require_room(const gl::Device& device, double bytes, std::string_view purpose) {
  if (device.info().software) require_host_bytes(bytes, purpose);
  const std::optional<double> free_bytes = gl::query_free_bytes();
  if (free_bytes && bytes > *free_bytes) {
    throw ResourceError("the device has {} free, and needs another {} for {}; use --backend cpu",
                        format_bytes(*free_bytes), format_bytes(bytes), purpose);
  }
}

DeviceGauge::DeviceGauge(const gpu::Canvas& canvas)
    : canvas_(&canvas), textures_(make_textures(canvas, planes)) {}

void DeviceGauge::upload(const GaugeField& gauge) {
  for (const Parity parity : both_parities) {
    for (int mu = 0; mu < dimensions; ++mu) {
      canvas_->upload(texture(parity, mu), 0, planes, [&](Index half_index, double* reals) {
        const Link& u = gauge.link(gauge.geometry().site(parity, half_index).index, mu);
        std::copy_n(reinterpret_cast<const double*>(u.data()), 2 * stored_elements, reals);
      });
    }
  }
}

GaugeField DeviceGauge::download() const {
  GaugeField gauge(canvas_->geometry());
  for (const Parity parity : both_parities) {
    for (int mu = 0; mu < dimensions; ++mu) {
      const auto drain = [&](Index half_index, const double* reals) {
        Link& u = gauge.link(gauge.geometry().site(parity, half_index).index, mu);
        for (int i = 0; i < stored_elements; ++i) u[i] = {reals[2 * i], reals[2 * i + 1]};
        rebuild_third_row(u);
      };
      canvas_->download(textures_[slot(parity, mu)], 0, planes, drain);
    }
  }
  return gauge;
}

void DeviceGauge::refresh_ghosts(Parity parity, int mu) {
  const Geometry& geometry = canvas_->geometry();
  if (!geometry.is_split()) return;
  if (!exchange_)
    exchange_ = std::make_unique<gpu::GhostExchange>(*canvas_, Halo::with_corners(geometry));
  exchange_->refresh(texture(parity, mu), parity);
}

gl::Pass DeviceGauge::make_pass(std::string_view kernel, Parity parity,
                                glm::ivec4 directions) const {
  gl::Pass pass = canvas_->make_pass(false);
  pass.include(kernel)
      .uniform("parity", static_cast<int>(parity))
      .uniform("directions", directions);
  for (int axis = 0; axis < dimensions; ++axis) {
    const std::string prefix = "axis" + std::to_string(axis);
    pass.input(prefix + "_here", textures_[slot(parity, directions[axis])])
        .input(prefix + "_there", textures_[slot(opposite(parity), directions[axis])]);
  }
  return pass;
}

// These kernels need many registers, so small groups fill a device best.
void DeviceGauge::run(const gl::Pass& pass) const { canvas_->run(pass, 1, {.group = {8, 8}}); }

std::vector<gl::Texture> DeviceGauge::make_textures(const gpu::Canvas& canvas, int planes_each) {
  require_room(canvas.device(),
               static_cast<double>(canvas.geometry().volume()) * dimensions * planes_each *
                   gpu::plane_bytes(Precision::single),
               fmt::format("the links of a {} lattice", to_string(canvas.geometry().lattice())));
  std::vector<gl::Texture> textures;
  textures.reserve(2 * dimensions);
  for (int i = 0; i < 2 * dimensions; ++i) {
    textures.push_back(canvas.make_planes(Precision::single, planes_each));
  }
  return textures;
}

}  // namespace wcg::update
