#pragma once

#include <optional>

#include "lattice/geometry.h"

namespace wcg {

/// How lattices are shared out among ranks; by default not at all.
struct Split {
  Communicator ranks{};
  /// Ranks per direction; by default the grid whose blocks have the least surface.
  std::optional<Extents> grid{};
  /// Layers of ghost sites: the most steps that any kernel takes along one direction.
  int depth = 1;

  /// This rank's part. Throws an InputError, which names a grid that would work, unless the grid
  /// has a place for each rank and divides the lattice into even parts.
  Geometry block_of(const Extents& lattice) const;
};

bool divides_evenly(const Extents& grid, const Extents& lattice);

/// Of equally good ones, that which cuts the slowest directions, whose blocks lie in files as the
/// longest pieces. Nothing if no grid of that many ranks divides the lattice into even parts.
std::optional<Extents> grid_of_least_surface(const Extents& lattice, int ranks);

/// Reads 1x1x2x4, or the other forms of parse_extents().
Extents parse_grid(std::string_view text);

}  // namespace wcg
