#include "measure/correlator.h"

#include <numbers>

namespace wcg {

std::array<Complex, 3> phases_of_one_step(const Momentum& momentum, const Extents& lattice) {
  std::array<Complex, 3> phases;
  for (int i = 0; i < time_direction; ++i) {
    // The alternating sums of staggered quarks cancel far, so their sign must be exact.
    phases[i] = 2 * std::abs(momentum[i]) == lattice[i]
                    ? -1
                    : std::polar(1.0, 2 * std::numbers::pi * momentum[i] / lattice[i]);
  }
  return phases;
}

std::vector<ComplexCorrelator> sum_over_slices(const Field& density, const Coordinates& origin,
                                               const Momentum& momentum) {
  const Geometry& geometry = density.geometry();
  const auto steps =
      phases_of_one_step({-momentum[0], -momentum[1], -momentum[2]}, geometry.lattice());
  Complex corner = 1;
  for (int i = 0; i < time_direction; ++i)
    corner *= std::pow(steps[i], geometry.origin()[i] - origin[i]);

  const std::vector<Complex> planes =
      density.backend().sum_over_planes(density, {steps[0], steps[1]});
  const int count = density.type().sources * density.type().components();
  const int times = geometry.lattice()[time_direction];
  const int depth = geometry.block()[2];
  std::vector<Complex> sums(Index{count} * times);
  for (int plane = 0; plane < depth * geometry.block()[time_direction]; ++plane) {
    const int t =
        (geometry.origin()[time_direction] + plane / depth - origin[time_direction] + times) %
        times;
    const Complex weight = corner * std::pow(steps[2], plane % depth);
    for (int n = 0; n < count; ++n)
      sums[n * times + t] += weight * planes[Index{plane} * count + n];
  }
  sums = geometry.ranks().sum(std::move(sums));

  std::vector<ComplexCorrelator> correlators;
  for (auto first = sums.begin(); first != sums.end(); first += times)
    correlators.emplace_back(first, first + times);
  return correlators;
}

Correlator real_part(const ComplexCorrelator& correlator) {
  Correlator real(correlator.size());
  std::ranges::transform(correlator, real.begin(), [](Complex value) { return value.real(); });
  return real;
}

}  // namespace wcg
