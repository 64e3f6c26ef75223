#include <glm/vec3.hpp>

#include <numbers>
#include <utility>

#include "cpu/field_strength.h"
#include "lattice/lattice_sums.h"
#include "update/flowing_field.h"
#include "update/staples.h"
#include "update/su3.h"

namespace wcg::update {
namespace {

/// A site's energy by plaquettes and by clovers, and its share of the topological charge.
glm::dvec3 flow_densities(const GaugeField& gauge, const Site& x) {
  glm::dvec3 sum(0);
  const auto add_plane = [&](int mu, int nu) {
    const ColourMatrix leaves = cpu::clover_leaves(gauge, x, mu, nu);
    ColourMatrix strength = algebra_part(leaves) / 4;
    sum.x += (4 * colours - leaves.trace().real()) / 2;
    sum.y += strength.squaredNorm();
    return strength;
  };
  for (int i = 0; i < time_direction; ++i) {
    const ColourMatrix electric = add_plane(i, time_direction);
    const ColourMatrix magnetic = add_plane((i + 1) % 3, (i + 2) % 3);
    sum.z -= electric.cwiseProduct(magnetic.transpose()).sum().real();
  }
  return {sum.x, sum.y, sum.z / (4 * std::numbers::pi * std::numbers::pi)};
}

class HostFlow final : public FlowingField {
 public:
  explicit HostFlow(const GaugeField& gauge)
      : region_(gauge), gauge_(gauge), exponents_(gauge.geometry()) {}

  void stage(double keep, double weight) override {
    const Geometry& geometry = gauge_.geometry();
    parallel_for(geometry.volume(), [&](Index site) {
      const Site at = geometry.site(site);
      const double time_weight = geometry.depth_in_time(at) < region_.interior ? 2 : 1;
      for (int mu = 0; mu < dimensions; ++mu) {
        const ColourMatrix loops =
            matrix(gauge_.link(site, mu)) * staple_sum(gauge_, at, mu, time_weight);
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
    const glm::dvec3 sum = over_sites(geometry).sum([&](Index index) {
      const Site x = geometry.site(index);
      const int depth = geometry.depth_in_time(x);
      if (depth < region_.interior) return glm::dvec3(0);
      const glm::dvec3 densities = flow_densities(gauge_, x);
      return depth < region_.bulk ? glm::dvec3(0, 0, densities.z) : densities;
    });
    measurements_.push_back({sum.x / region_.bulk_sites, sum.y / region_.bulk_sites, sum.z});
  }

  std::vector<FlowObservables> take_measurements() override {
    return std::exchange(measurements_, {});
  }

 private:
  FlowRegion region_;
  GaugeField gauge_;
  GaugeField exponents_;
  std::vector<FlowObservables> measurements_;
};

}  // namespace

std::unique_ptr<FlowingField> make_host_flow(const GaugeField& gauge) {
  return std::make_unique<HostFlow>(gauge);
}

}  // namespace wcg::update
