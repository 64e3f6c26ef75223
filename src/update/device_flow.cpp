#include <numbers>
#include <numeric>

#include "core/error.h"
#include "gpu/rewriter.h"
#include "gpu/sum_log.h"
#include "lattice/gauge_observables.h"
#include "update/device_gauge.h"
#include "update/flowing_field.h"

namespace wcg::update {
namespace {

class DeviceFlow final : public FlowingField {
 public:
  DeviceFlow(const gpu::Executor& executor, const GaugeField& gauge)
      : region_(gauge),
        canvas_(executor, gauge.geometry()),
        gauge_(canvas_),
        flowed_(canvas_),
        exponents_(DeviceGauge::make_textures(canvas_, algebra_planes)),
        rewriter_(executor.stage, exponents_.front()),
        sums_(gpu::Reducer::Area::of(canvas_)) {
    gauge_.upload(gauge);
  }

  void stage(double keep, double weight) override {
    for (const Parity parity : both_parities) {
      for (int mu = 0; mu < dimensions; ++mu) {
        gl::Texture& exponents = exponents_[DeviceGauge::slot(parity, mu)];
        gauge_.run(gauge_.make_pass("update/flow_stage.glsl", parity, DeviceGauge::axes_from(mu))
                       .uniform("keep", static_cast<float>(keep))
                       .uniform("weight", static_cast<float>(weight))
                       .uniform("interior", region_.interior)
                       .input("exponents", exponents)
                       .output("flowed", flowed_.texture(parity, mu))
                       .output("new_exponents", rewriter_.target(exponents)));
        rewriter_.commit(exponents);
        flowed_.refresh_ghosts(parity, mu);
      }
    }
    std::swap(gauge_, flowed_);
  }

  void measure() override {
    for (const Parity parity : both_parities) {
      for (int i = 0; i < time_direction; ++i) {
        const glm::ivec4 dual_planes((i + 1) % 3, (i + 2) % 3, i, time_direction);
        gauge_.run(gauge_.make_pass("update/flow_observables.glsl", parity, dual_planes)
                       .uniform("interior", region_.interior)
                       .uniform("bulk", region_.bulk)
                       .output("addends", sums_.addends()));
        sums_.record();
      }
    }
  }

  std::vector<FlowObservables> take_measurements() override {
    const auto volume = region_.bulk_sites;
    const std::vector<glm::dvec3> sums = sums_.take();
    std::vector<FlowObservables> measurements;
    for (auto first = sums.begin(); first != sums.end(); first += sums_per_measurement) {
      const glm::dvec3 sum = std::accumulate(first, first + sums_per_measurement, glm::dvec3(0));
      measurements.push_back(
          {sum.x / volume, sum.y / volume, sum.z / (4 * std::numbers::pi * std::numbers::pi)});
    }
    return measurements;
  }

 private:
  static constexpr int algebra_planes = gpu::planes_for(8);
  static constexpr int sums_per_measurement = 6;

  FlowRegion region_;
  gpu::Canvas canvas_;
  DeviceGauge gauge_;
  DeviceGauge flowed_;
  std::vector<gl::Texture> exponents_;
  gpu::Rewriter rewriter_;
  gpu::SumLog sums_;
};

}  // namespace

std::unique_ptr<FlowingField> make_device_flow(const gpu::Executor& executor,
                                               const GaugeField& gauge) {
  constexpr double single_precision_defect = 1e-5;
  const double defect = third_row_defect(gauge);
  if (!(defect <= single_precision_defect)) {
    throw InputError(
        "shaders flow only SU(3) links, and these are off by {:.2g}; use --backend cpu", defect);
  }
  return std::make_unique<DeviceFlow>(executor, gauge);
}

}  // namespace wcg::update
