#include "update/staples.h"

namespace wcg::update {

ColourMatrix staple_sum(const GaugeField& gauge, const Site& x, int mu) {
  const Geometry& geometry = gauge.geometry();
  const auto u = [&](const Site& site, int nu) { return matrix(gauge.link(site.index, nu)); };
  const Site ahead = geometry.neighbour(x, mu, 1);
  ColourMatrix sum = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const Site below = geometry.neighbour(x, nu, -1);
    const ColourMatrix over = u(x, nu) * u(geometry.neighbour(x, nu, 1), mu);
    const ColourMatrix under = u(below, mu) * u(geometry.neighbour(ahead, nu, -1), nu);
    // Eigen multiplies by a stored adjoint several times faster than by an expression for one.
    sum.noalias() += u(ahead, nu) * ColourMatrix(over.adjoint());
    sum.noalias() += ColourMatrix(under.adjoint()) * u(below, nu);
  }
  return sum;
}

}  // namespace wcg::update
