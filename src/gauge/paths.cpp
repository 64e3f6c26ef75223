#include "gauge/paths.h"

namespace wcg {
namespace {

// Eigen multiplies by a stored adjoint several times faster than by an expression for one.
ColourMatrix adjoint_link(const HostField& links, const Site& x, int mu) {
  return matrix(links, x, mu).adjoint();
}

/// The link from `x` one step along mu, forwards or backwards, moving `x` to its end.
ColourMatrix walk(const HostField& links, Site& x, int mu, int step) {
  const Site start = std::exchange(x, links.geometry().neighbour(x, mu, step));
  return step > 0 ? matrix(links, start, mu) : adjoint_link(links, x, mu);
}

}  // namespace

ColourMatrix upper_staple(const HostField& links, const Site& x, int mu, int nu,
                          const ColourMatrix& middle) {
  const ColourMatrix corner = matrix(links, x, nu) * middle;
  return corner * adjoint_link(links, links.geometry().neighbour(x, mu, 1), nu);
}

ColourMatrix lower_staple(const HostField& links, const Site& x, int mu, int nu,
                          const ColourMatrix& middle) {
  const Site below = links.geometry().neighbour(x, nu, -1);
  const ColourMatrix corner = middle * matrix(links, links.geometry().neighbour(below, mu, 1), nu);
  return adjoint_link(links, below, nu) * corner;
}

ColourMatrix plaquettes_of_link(const HostField& links, const Site& x, int mu, double time_weight) {
  ColourMatrix staples = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const auto beside = [&](int step) {
      return matrix(links, links.geometry().neighbour(x, nu, step), mu);
    };
    staples +=
        (nu == time_direction ? time_weight : 1) *
        (upper_staple(links, x, mu, nu, beside(1)) + lower_staple(links, x, mu, nu, beside(-1)));
  }
  return matrix(links, x, mu) * ColourMatrix(staples.adjoint());
}

ColourMatrix clover_leaves(const HostField& links, const Site& x, int mu, int nu) {
  // Each leaf takes these four steps in turn, starting from a different one.
  const std::array<int, 4> direction{mu, nu, mu, nu};
  constexpr std::array<int, 4> step{+1, +1, -1, -1};
  ColourMatrix leaves = ColourMatrix::Zero();
  for (int first = 0; first < 4; ++first) {
    Site at = x;
    ColourMatrix leaf = walk(links, at, direction[first], step[first]);
    for (int i = first + 1; i < first + 4; ++i)
      leaf *= walk(links, at, direction[i % 4], step[i % 4]);
    leaves += leaf;
  }
  return leaves;
}

}  // namespace wcg
