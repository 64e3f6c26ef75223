#include "gauge/gauge_transformation.h"

#include "lattice/eigen_views.h"
#include "lattice/site_random.h"

namespace wcg {

GaugeTransformation::GaugeTransformation(const Geometry& geometry, std::uint64_t seed)
    : g_(geometry.volume()) {
  parallel_for(g_.size(), [&](Index site) {
    g_[site] = SiteRandom(seed, RandomUse::gauge_transformation, geometry.global_index(site)).su3();
  });
}

GaugeField GaugeTransformation::operator()(const GaugeField& gauge) const {
  const Geometry& geometry = gauge.geometry();
  GaugeField transformed(geometry);
  parallel_for(g_.size(), [&](Index site) {
    for (int mu = 0; mu < dimensions; ++mu) {
      const Index ahead = geometry.neighbour(geometry.site(site), mu, 1).index;
      matrix(transformed.link(site, mu)) =
          matrix(g_[site]) * matrix(gauge.link(site, mu)) * matrix(g_[ahead]).adjoint();
    }
  });
  transformed.refresh_ghosts();
  return transformed;
}

QuarkField GaugeTransformation::operator()(QuarkField quarks) const {
  parallel_for(g_.size(), [&](Index index) {
    const Site site = quarks.geometry().site(index);
    for (int source = 0; source < quarks.sources(); ++source) {
      for (int spin = 0; spin < quarks.spins(); ++spin) {
        Eigen::Map<ColourVector, 0, Eigen::InnerStride<>> v(quarks.at(site, source) + spin,
                                                            Eigen::InnerStride<>(quarks.spins()));
        v = matrix(g_[index]) * ColourVector(v);
      }
    }
  });
  return quarks;
}

}  // namespace wcg
