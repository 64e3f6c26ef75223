#include "gpu/random.h"
#include "gpu/rewriter.h"
#include "gpu/sum_log.h"
#include "update/device_gauge.h"
#include "update/local_updater.h"
#include "update/su2.h"

namespace wcg::update {
namespace {

class DeviceUpdater final : public LocalUpdater {
 public:
  DeviceUpdater(const gpu::Executor& executor, const Geometry& geometry)
      : canvas_(executor, geometry),
        gauge_(canvas_),
        rewriter_(executor.stage, gauge_.texture(Parity::even, 0)),
        actions_(gpu::Reducer::Area::of(canvas_)) {}

  Precision precision() const override { return Precision::single; }
  void set_links(const GaugeField& gauge) override { gauge_.upload(gauge); }
  GaugeField links() const override { return gauge_.download(); }

  void heat_bath(Parity parity, int mu, double beta, const RandomStream& stream) override {
    gl::Pass pass = update_pass(parity, mu);
    pass.define("HEAT_BATH")
        .uniform("beta", static_cast<float>(beta))
        .uniform("most_trials", most_su2_trials);
    gpu::bind_random(pass, stream);
    rewrite(std::move(pass), parity, mu);
  }

  void overrelax(Parity parity, int mu) override { rewrite(update_pass(parity, mu), parity, mu); }

  void measure_plaquette() override {
    for (const Parity parity : both_parities) {
      gauge_.run(gauge_.make_pass("update/plaquette.glsl", parity, DeviceGauge::axes_from(0))
                     .output("addends", actions_.addends()));
      actions_.record();
    }
  }

  std::vector<double> take_plaquettes() override {
    const double count = 6.0 * static_cast<double>(canvas_.geometry().lattice_volume());
    const std::vector<glm::dvec3> actions = actions_.take();
    std::vector<double> plaquettes;
    for (std::size_t i = 0; i < actions.size(); i += both_parities.size()) {
      plaquettes.push_back(1 - (actions[i].x + actions[i + 1].x) / count);
    }
    return plaquettes;
  }

 private:
  gl::Pass update_pass(Parity parity, int mu) const {
    return gauge_.make_pass("update/local_update.glsl", parity, DeviceGauge::axes_from(mu));
  }

  void rewrite(gl::Pass pass, Parity parity, int mu) {
    gl::Texture& links = gauge_.texture(parity, mu);
    gauge_.run(pass.output("updated", rewriter_.target(links)));
    rewriter_.commit(links);
    gauge_.refresh_ghosts(parity, mu);
  }

  gpu::Canvas canvas_;
  DeviceGauge gauge_;
  gpu::Rewriter rewriter_;
  gpu::SumLog actions_;
};

}  // namespace

std::unique_ptr<LocalUpdater> make_device_updater(const gpu::Executor& executor,
                                                  const Geometry& geometry) {
  return std::make_unique<DeviceUpdater>(executor, geometry);
}

}  // namespace wcg::update
