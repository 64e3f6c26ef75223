#pragma once

#include "lattice/geometry.h"

// Sums over the whole lattice, which leave out ghosts and include the other ranks. Their order
// depends on the grid alone.
namespace wcg {

/// An array with `per_site` elements at each site of a Geometry, or at each site of one parity.
struct SiteArray {
  const Geometry& geometry;
  int per_site = 1;
  bool one_parity = false;

  /// Joins body(index of an element).
  template <typename Body, typename Join>
  auto reduce(const Body& body, const Join& join) const {
    // Sites lie in pairs along x, one of each parity, and a pair is never cut.
    const int step = one_parity ? 2 : 1;
    const Index count = geometry.own_volume() / step * per_site;
    if (!geometry.is_split()) return parallel_reduce(count, body, join);
    const auto own = [&](Index i) {
      return body(geometry.own_index(i / per_site * step) / step * per_site + i % per_site);
    };
    return geometry.ranks().reduce(parallel_reduce(count, own, join), join);
  }

  template <typename Body>
  auto sum(const Body& body) const {
    return reduce(body, [](const auto& a, const auto& b) { return a + b; });
  }

  /// NaN if any is.
  template <typename Body>
  double max(const Body& body) const {
    return reduce(body, [](double a, double b) { return larger_or_nan(a, b); });
  }

  template <typename Body>
  bool all(const Body& holds) const {
    return sum([&](Index i) -> Index { return holds(i) ? 0 : 1; }) == 0;
  }
};

/// By the index of a site.
inline SiteArray over_sites(const Geometry& geometry) { return {geometry}; }
/// By the index in GaugeField::links().
inline SiteArray over_links(const Geometry& geometry) { return {geometry, dimensions}; }
/// By the index among the values of one source in a HostField.
inline SiteArray over_half(const Geometry& geometry, int components) {
  return {geometry, components, true};
}

}  // namespace wcg
