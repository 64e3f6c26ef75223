#include <glm/vec2.hpp>

#include <numbers>
#include <utility>

#include "cpu/field_strength.h"
#include "lattice/gauge_observables.h"
#include "lattice/lattice_sums.h"
#include "update/flowing_field.h"
#include "update/staples.h"
#include "update/su3.h"

namespace wcg::update {
namespace {

/// A site's clover energy, and its share of the topological charge.
glm::dvec2 energy_and_charge(const GaugeField& gauge, const Site& x) {
  const auto strength = [&](int mu, int nu) {
    return algebra_part(cpu::field_strength(gauge, x, mu, nu));
  };
  glm::dvec2 sum(0);
  for (int i = 0; i < time_direction; ++i) {
    const ColourMatrix electric = strength(i, time_direction);
    const ColourMatrix magnetic = strength((i + 1) % 3, (i + 2) % 3);
    sum.x += electric.squaredNorm() + magnetic.squaredNorm();
    sum.y -= electric.cwiseProduct(magnetic.transpose()).sum().real();
  }
  return {sum.x, sum.y / (4 * std::numbers::pi * std::numbers::pi)};
}

class HostFlow final : public FlowingField {
 public:
  explicit HostFlow(const GaugeField& gauge) : gauge_(gauge), exponents_(gauge.geometry()) {}

  void stage(double keep, double weight) override {
    const Geometry& geometry = gauge_.geometry();
    parallel_for(geometry.volume(), [&](Index site) {
      for (int mu = 0; mu < dimensions; ++mu) {
        const ColourMatrix loops =
            matrix(gauge_.link(site, mu)) * staple_sum(gauge_, geometry.site(site), mu);
        auto x = matrix(exponents_.link(site, mu));
        x = keep * x - weight * algebra_part(loops);
      }
    });
    parallel_for(std::ssize(gauge_.links()), [&](Index i) {
      auto u = matrix(gauge_.links()[i]);
      u = exponential(matrix(exponents_.links()[i])) * u;
    });
    gauge_.refresh_ghosts();
  }

  void measure() override {
    const Geometry& geometry = gauge_.geometry();
    const glm::dvec2 sum = over_sites(geometry).sum(
        [&](Index site) { return energy_and_charge(gauge_, geometry.site(site)); });
    measurements_.push_back({36 * (1 - plaquette(gauge_).mean()),
                             sum.x / static_cast<double>(geometry.lattice_volume()), sum.y});
  }

  std::vector<FlowObservables> take_measurements() override {
    return std::exchange(measurements_, {});
  }

 private:
  GaugeField gauge_;
  GaugeField exponents_;
  std::vector<FlowObservables> measurements_;
};

}  // namespace

std::unique_ptr<FlowingField> make_host_flow(const GaugeField& gauge) {
  return std::make_unique<HostFlow>(gauge);
}

}  // namespace wcg::update
