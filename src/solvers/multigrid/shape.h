#pragma once

#include <optional>
#include <vector>

#include "lattice/geometry.h"

namespace wcg::multigrid {

/// What the user may choose in place of choose_shape().
struct Options {
  /// The fine one included: 2 or 3.
  std::optional<int> levels{};
  /// The extents of an aggregate on the fine lattice.
  std::optional<Extents> block{};
  std::optional<int> vectors{};
  std::optional<int> smoothing{};

  bool operator==(const Options&) const = default;
};

/// Such as ", 16 vectors"; empty for the defaults.
std::string to_string(const Options& options);

inline constexpr int most_vectors = 48;

struct Shape {
  /// The fine one first.
  std::vector<Geometry> lattices;
  /// On each aggregate and chirality; even.
  int vectors;
  /// Steps after each coarse correction of the fine lattice.
  int smoothing;

  int levels() const { return static_cast<int>(lattices.size()); }
  /// The largest aggregate of each lattice but the last.
  std::vector<Extents> blocks() const;
};

/// With aggregates of about that length, as far as each rank must have an even number of them.
Geometry coarsened(const Geometry& fine, double length);

/// Throws an InputError if the options do not fit the lattice.
Shape choose_shape(const Geometry& fine, const Options& options);

}  // namespace wcg::multigrid
