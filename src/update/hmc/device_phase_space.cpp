#include "gpu/device_field.h"
#include "gpu/ghost_exchange.h"
#include "gpu/random.h"
#include "gpu/rewriter.h"
#include "lattice/gauge_observables.h"
#include "update/hmc/device_doubles.h"
#include "update/hmc/host_phase_space.h"

namespace wcg::update {
namespace {

/// Links and momenta in single precision. Doubles come from the compute stage or else from a mirror
/// on the host.
class DevicePhaseSpace final : public PhaseSpace {
 public:
  DevicePhaseSpace(const gpu::Executor& executor, const Geometry& geometry, bool doubles_on_device)
      : links_({executor, geometry}, Precision::single),
        remembered_(links_.canvas(), links_.quarks().storage),
        momenta_{make_momenta(), make_momenta()},
        link_rewriter_(executor.stage, remembered_.texture(Parity::even)),
        momentum_rewriter_(executor.stage, momenta_[0]) {
    if (doubles_on_device) {
      doubles_.emplace(executor.for_doubles(), geometry);
    } else {
      mirror_.emplace(geometry);
    }
    if (geometry.is_split()) exchange_.emplace(links_.canvas(), Halo::with_corners(geometry));
  }

  const QuarkSpace& fast() const override { return links_.quarks(); }
  const QuarkSpace& exact() const override {
    return doubles_ ? doubles_->quarks() : mirror_->exact();
  }

  GaugeField links() const override {
    GaugeField gauge(links_.canvas().geometry());
    for (const Parity parity : both_parities) {
      download(links_.field().texture(parity), parity, gauge, [](const double* reals) {
        Link u;
        for (int i = 0; i < 2 * colours; ++i) u[i] = {reals[2 * i], reals[2 * i + 1]};
        rebuild_third_row(u);
        return u;
      });
    }
    return gauge;
  }

  void remember() override { links_.copy(links_.field(), remembered_); }

  void refresh_momenta(const RandomStream& stream) override {
    for (const Parity parity : both_parities) {
      gl::Pass pass = links_.make_pass("update/hmc/refresh_momenta.glsl", parity);
      gpu::bind_random(pass, stream);
      links_.run_on_links(pass.output("new_momenta", momenta(parity)));
    }
  }

  void kick_by_plaquettes(double coefficient) override {
    for (const Parity parity : both_parities) {
      kick(links_.make_reading_pass("update/hmc/plaquette_kick.glsl", parity), parity, coefficient);
    }
  }

  void kick_by_hopping(const Action& action, double coefficient,
                       const Bilinear& bilinear) override {
    const auto& left = dynamic_cast<const gpu::DeviceField&>(*bilinear.left);
    const auto& right = dynamic_cast<const gpu::DeviceField&>(*bilinear.right);
    fetch_ghosts(left, bilinear.parity);
    fetch_ghosts(right, opposite(bilinear.parity));
    for (const Parity parity : both_parities) {
      const bool at_left = parity == bilinear.parity;
      gl::Pass pass = links_.make_reading_pass("update/hmc/hopping_kick.glsl", parity);
      pass.define("PLANES", gpu::DeviceField::planes_of(left.shape()))
          .uniform("dagger", at_left ? 1.0F : -1.0F)
          .uniform("boundary_sign", static_cast<float>(action.boundary_sign()))
          .uniform("near_source", at_left ? 0 : bilinear.right_source)
          .uniform("far_source", at_left ? bilinear.right_source : 0)
          .input("near_field", (at_left ? left : right).planes)
          .input("far_field", (at_left ? right : left).planes);
      kick(std::move(pass), parity, coefficient);
    }
  }

  void fill_with_noise(Field& field, Parity parity, const RandomStream& stream) override {
    if (doubles_) return doubles_->fill_with_noise(field, parity, stream);
    mirror_->fill_with_noise(field, parity, stream);
  }

 private:
  void load_links(const GaugeField& gauge) override {
    links_.field() = gpu::LinkField::upload(links_.canvas(), gauge, fast().storage);
  }

  void load_remembered() override { links_.copy(remembered_, links_.field()); }

  void move_links(double time) override {
    for (const Parity parity : both_parities) {
      gl::Texture& links = links_.field().texture(parity);
      links_.run_on_links(links_.make_pass("update/hmc/drift.glsl", parity)
                              .uniform("time", static_cast<float>(time))
                              .input("links", links)
                              .input("momenta", momenta(parity))
                              .output("new_links", link_rewriter_.target(links)));
      link_rewriter_.commit(links);
      if (exchange_) exchange_->refresh(links, parity, dimensions);
    }
  }

  GaugeMeasurement measure() override {
    if (doubles_) {
      GaugeMeasurement measured = doubles_->measure(links_.field(), momenta_);
      const bool time_is_cut = links_.canvas().geometry().grid()[time_direction] > 1;
      if (time_is_cut) measured.polyakov_loop = polyakov_loop(links());
      return measured;
    }
    mirror_->set_links(links());
    for (const Parity parity : both_parities) {
      download(momenta(parity), parity, mirror_->momenta(), [](const double* p) {
        return momentum_from({p[0], p[1]}, {p[2], p[3]}, {p[4], p[5]}, p[6], p[7]);
      });
    }
    mirror_->settle();
    return mirror_->measurement();
  }

  void fetch_ghosts(const Field& field, Parity parity) {
    if (!exchange_) return;
    exchange_->start({&field, parity});
    exchange_->finish();
  }

  gl::Texture make_momenta() const {
    return links_.canvas().make_planes(Precision::single, dimensions * gpu::planes_for(8));
  }

  gl::Texture& momenta(Parity parity) { return momenta_[static_cast<int>(parity)]; }

  void kick(gl::Pass pass, Parity parity, double coefficient) {
    links_.run_on_links(pass.uniform("coefficient", static_cast<float>(coefficient))
                            .input("momenta", momenta(parity))
                            .output("new_momenta", momentum_rewriter_.target(momenta(parity))));
    momentum_rewriter_.commit(momenta(parity));
  }

  /// `decode` makes the matrix of one direction from its reals.
  void download(const gl::Texture& texture, Parity parity, GaugeField& to,
                Link (*decode)(const double*)) const {
    const int reals_each = 4 * texture.layers() / dimensions;
    links_.canvas().download(texture, 0, texture.layers(), [&](Index half, const double* reals) {
      const Index site = to.geometry().site(parity, half).index;
      for (int mu = 0; mu < dimensions; ++mu) to.link(site, mu) = decode(reals + mu * reals_each);
    });
  }

  MovingLinks links_;
  gpu::LinkField remembered_;
  DeviceMomenta momenta_;
  gpu::Rewriter link_rewriter_;
  gpu::Rewriter momentum_rewriter_;
  std::optional<DeviceDoubles> doubles_;
  std::optional<HostPhaseSpace> mirror_;
  /// On several ranks.
  std::optional<gpu::GhostExchange> exchange_;
};

}  // namespace

std::unique_ptr<PhaseSpace> make_device_phase_space(const gpu::Executor& executor,
                                                    const Geometry& geometry,
                                                    bool doubles_on_device) {
  return std::make_unique<DevicePhaseSpace>(executor, geometry, doubles_on_device);
}

}  // namespace wcg::update
