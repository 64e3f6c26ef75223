#pragma once

#include <cstdint>

#include "lattice/host_field.h"

namespace wcg {

/// Links on the host, in double precision. U_mu(x) joins x to x + mu. Whoever changes links
/// refreshes the ghosts, so that all others can rely on them.
class GaugeField final : public HostField {
 public:
  static constexpr Index bytes_per_site = dimensions * sizeof(Link);

  /// All links zero.
  explicit GaugeField(const Geometry& geometry) : HostField(geometry, FieldType::links()) {}

  /// A copy of links that are kept anywhere.
  static GaugeField of(const Field& links);
  static GaugeField unit(const Geometry& geometry);
  /// Independent Haar-distributed links.
  static GaugeField random(const Geometry& geometry, std::uint64_t seed);

  /// This field, which must be whole, repeated periodically. Throws an InputError if it does not
  /// fit a whole number of times.
  GaugeField tiled(const Geometry& larger) const;

  /// Fetches the links of all ghosts from their owners.
  void refresh_ghosts();

  Link& link(Index site, int mu) { return links()[dimensions * site + mu]; }
  const Link& link(Index site, int mu) const { return links()[dimensions * site + mu]; }
  /// Direction fastest, then the site's index.
  std::span<Link> links() { return values<Link>(); }
  std::span<const Link> links() const { return values<Link>(); }
};

}  // namespace wcg
