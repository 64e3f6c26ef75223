#include "gauge/su2.h"

#include <cmath>
#include <numbers>

namespace wcg {
namespace {

/// A whole block, as a shader draws it.
std::array<double, 4> four_uniforms(SiteRandom& random) {
  return {random.uniform(), random.uniform(), random.uniform(), random.uniform()};
}

/// One try at depth = 1 - Re a, whose density is sqrt(depth (2 - depth)) exp(-alpha depth).
std::optional<double> try_depth(double alpha, const std::array<double, 4>& r) {
  constexpr double weak_coupling_from = 0.7;
  const double exponential = -std::log(r[0]);
  if (alpha < weak_coupling_from) {
    // The density is nearly flat, so plain rejection does well.
    const double depth = 2 * r[1];
    if (r[3] * r[3] <= depth * (2 - depth) && alpha * depth <= exponential) return depth;
    return std::nullopt;
  }
  // Kennedy and Pendleton: draw from sqrt(depth) exp(-alpha depth), and reject for the rest.
  const double c = std::cos(2 * std::numbers::pi * r[1]);
  const double depth = (exponential - c * c * std::log(r[2])) / alpha;
  if (r[3] * r[3] <= 1 - depth / 2) return depth;
  return std::nullopt;
}

}  // namespace

std::optional<Su2> draw_su2(double alpha, SiteRandom& random) {
  for (int trial = 0; trial < most_su2_trials; ++trial) {
    const std::optional<double> depth = try_depth(alpha, four_uniforms(random));
    if (!depth) continue;
    const std::array<double, 4> r = four_uniforms(random);
    const double radius = std::sqrt(*depth * (2 - *depth));
    const double height = 2 * r[0] - 1;
    return Su2{{1 - *depth, radius * height},
               std::polar(radius * std::sqrt(1 - height * height), 2 * std::numbers::pi * r[1])};
  }
  return std::nullopt;
}

}  // namespace wcg
