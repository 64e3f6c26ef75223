#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lattice/quark_field.h"

namespace wcg {

/// A right-hand side, as `source` describes it.
struct Source {
  enum class Kind { point, wall, z2, gaussian, file };

  Kind kind = Kind::point;
  /// Of a point; a wall uses the time alone.
  Coordinates position{};
  std::string path{};

  /// Reads point, point:x,y,z,t, wall, wall:t, z2 or gaussian; anything else names a file.
  static Source parse(std::string_view text);

  bool is_noise() const { return kind == Kind::z2 || kind == Kind::gaussian; }

  /// Throws an InputError if the position lies outside the lattice.
  void require_inside(const Geometry& geometry) const;
};

std::string to_string(const Source& source);

/// `count` sources, of any kind but a file. Source n of a point or wall is 1 in spin n / 3 and
/// colour n % 3, so that a full set gives a propagator. Noise fills every component.
QuarkField make_source(const Source& source, const Geometry& geometry, int spins,
                       std::uint64_t seed = 0, int count = 1);

}  // namespace wcg
