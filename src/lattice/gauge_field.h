#pragma once

#include <cstdint>

#include "core/host_array.h"
#include "lattice/geometry.h"
#include "lattice/link.h"

namespace wcg {

/// Links on the host, in double precision. U_mu(x) joins x to x + mu. Whoever changes links
/// refreshes the ghosts, so that all others can rely on them.
class GaugeField {
 public:
  static constexpr Index bytes_per_site = dimensions * sizeof(Link);

  /// All links zero.
  explicit GaugeField(const Geometry& geometry)
      : geometry_(geometry), links_(dimensions * geometry.volume()) {}

  static GaugeField unit(const Geometry& geometry);
  /// Independent Haar-distributed links.
  static GaugeField random(const Geometry& geometry, std::uint64_t seed);

  /// This field, which must be whole, repeated periodically. Throws an InputError if it does not
  /// fit a whole number of times.
  GaugeField tiled(const Geometry& larger) const;

  /// Fetches the links of all ghosts from their owners; or those of one parity and direction.
  void refresh_ghosts();
  void refresh_ghosts(Parity parity, int mu);

  const Geometry& geometry() const { return geometry_; }
  Link& link(Index site, int mu) { return links_[dimensions * site + mu]; }
  const Link& link(Index site, int mu) const { return links_[dimensions * site + mu]; }
  /// Direction fastest, then the site's index.
  std::span<Link> links() { return links_.span(); }
  std::span<const Link> links() const { return links_.span(); }

 private:
  Geometry geometry_;
  HostArray<Link> links_;
};

}  // namespace wcg
