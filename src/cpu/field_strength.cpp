#include "cpu/field_strength.h"

#include <utility>

namespace wcg::cpu {
namespace {

/// The link from `x` one step along mu, forwards or backwards, moving `x` to its end.
ColourMatrix walk(const GaugeField& gauge, Site& x, int mu, int step) {
  const Site start = std::exchange(x, gauge.geometry().neighbour(x, mu, step));
  if (step > 0) return matrix(gauge.link(start.index, mu));
  return matrix(gauge.link(x.index, mu)).adjoint();
}

}  // namespace

ColourMatrix clover_leaves(const GaugeField& gauge, const Site& x, int mu, int nu) {
  // Each leaf takes these four steps in turn, starting from a different one.
  const std::array<int, 4> direction{mu, nu, mu, nu};
  constexpr std::array<int, 4> step{+1, +1, -1, -1};
  ColourMatrix leaves = ColourMatrix::Zero();
  for (int first = 0; first < 4; ++first) {
    Site at = x;
    ColourMatrix leaf = walk(gauge, at, direction[first], step[first]);
    for (int i = first + 1; i < first + 4; ++i) {
      leaf *= walk(gauge, at, direction[i % 4], step[i % 4]);
    }
    leaves += leaf;
  }
  return leaves;
}

ColourMatrix field_strength(const GaugeField& gauge, const Site& x, int mu, int nu) {
  const ColourMatrix leaves = clover_leaves(gauge, x, mu, nu);
  return (leaves - leaves.adjoint()) / 8;
}

}  // namespace wcg::cpu
