#include "update/staples.h"

namespace wcg::update {

ColourMatrix staple_sum(const GaugeField& gauge, const Site& x, int mu, double time_weight) {
  const Geometry& geometry = gauge.geometry();
  const auto u = [&](const Site& site, int nu) { return matrix(gauge.link(site.index, nu)); };
  const Site ahead = geometry.neighbour(x, mu, 1);
  ColourMatrix sum = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const Site below = geometry.neighbour(x, nu, -1);
    ColourMatrix over = u(x, nu) * u(geometry.neighbour(x, nu, 1), mu);
    ColourMatrix under = u(below, mu) * u(geometry.neighbour(ahead, nu, -1), nu);
    if (nu == time_direction) {
      over *= time_weight;
      under *= time_weight;
    }
    // Eigen multiplies by a stored adjoint several times faster than by an expression for one.
    sum.noalias() += u(ahead, nu) * ColourMatrix(over.adjoint());
    sum.noalias() += ColourMatrix(under.adjoint()) * u(below, nu);
  }
  return sum;
}

}  // namespace wcg::update
