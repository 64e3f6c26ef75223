#include "measure/correlator.h"

namespace wcg {

std::vector<Correlator> sum_over_slices(const Geometry& geometry, int source_time, int count,
                                        const SiteTerms& add_terms) {
  const int times = geometry.lattice()[time_direction];
  const Index plane_sites = Index{geometry.extent(0)} * geometry.extent(1);
  const Index planes = geometry.volume() / plane_sites;
  std::vector<double> sums(planes * count);
#pragma omp parallel for schedule(static)
  for (Index plane = 0; plane < planes; ++plane) {
    for (Index i = 0; i < plane_sites; ++i) {
      const Site site = geometry.site(plane * plane_sites + i);
      if (geometry.owns(site)) add_terms(site, &sums[plane * count]);
    }
  }

  std::vector<Correlator> correlators(count, Correlator(times));
  for (Index plane = 0; plane < planes; ++plane) {
    const Index t =
        (geometry.origin()[time_direction] + plane / geometry.extent(2) - source_time + times) %
        times;
    for (int n = 0; n < count; ++n) correlators[n][t] += sums[plane * count + n];
  }
  for (Correlator& correlator : correlators) correlator = geometry.ranks().sum(correlator);
  return correlators;
}

}  // namespace wcg
