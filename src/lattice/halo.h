#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "lattice/geometry.h"

namespace wcg {

/// Which sites of a rank fill which ghosts of another. All blocks are alike, so a rank sends the
/// same sites that it is sent, and one round of messages fills every ghost, corners included.
class Halo {
 public:
  /// A ghost, and the site that it mirrors in its owner's block, by their indices.
  struct Mirror {
    Index ghost;
    Index original;
  };

  /// The ghosts of one parity whose owner lies `offset` blocks away.
  struct Route {
    Coordinates offset;
    std::vector<Mirror> mirrors;
  };

  /// Those up to `depth` steps from the block along one direction, which is all that hopping needs.
  static const Halo& faces(const Geometry& geometry, int depth);
  static const Halo& with_corners(const Geometry& geometry);

  const std::vector<Route>& routes(Parity parity) const {
    return routes_[static_cast<int>(parity)];
  }
  Index sites(Parity parity) const;

  /// Sends `site_bytes` for each mirror of that parity, route after route, and receives as many.
  void exchange(Parity parity, std::size_t site_bytes, const void* sent, void* received) const;

  /// Fills the ghosts of one parity of a host array with `parts` pieces of `bytes` at each site,
  /// which lie at address(index of the site, part).
  void refresh(Parity parity, int parts, std::size_t bytes,
               const std::function<void*(Index, int)>& address) const;

 private:
  Halo(const Geometry& geometry, int depth, bool corners);
  static const Halo& remembered(const Geometry& geometry, int depth, bool corners);

  Geometry geometry_;
  int depth_;
  bool corners_;
  std::array<std::vector<Route>, 2> routes_;
};

}  // namespace wcg
