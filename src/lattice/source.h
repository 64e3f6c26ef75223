#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lattice/quark_field.h"

namespace wcg {

/// A right-hand side, as `source` describes it.
struct Source {
  enum class Kind { point, wall, z2, z4, gaussian, file };

  Kind kind = Kind::point;
  /// Of a point; a wall uses the time alone.
  Coordinates position{};
  std::string path{};
  /// Whether Z2 or Z4 noise keeps to the time slice of `position`.
  bool is_stochastic_wall = false;

  /// Reads point[:x,y,z,t], wall[:t], z2[:t], z4[:t] or gaussian; anything else names a file.
  static Source parse(std::string_view text);

  /// Of the roots of unity that it is made of; 0 for other kinds.
  int noise_order() const { return kind == Kind::z2 ? 2 : kind == Kind::z4 ? 4 : 0; }
  bool is_noise() const { return noise_order() > 0 || kind == Kind::gaussian; }
  int time() const { return position[time_direction]; }

  /// Throws an InputError if the position lies outside the lattice.
  void require_inside(const Geometry& geometry) const;

  bool operator==(const Source&) const = default;
};

std::string to_string(const Source& source);

/// `count` points, walls or Gaussian vectors. Source n of a point or wall is 1 in spin n / 3 and
/// colour n % 3, so that a full set gives a propagator. Noise fills every component.
QuarkField make_source(const Source& source, const Geometry& geometry, int spins,
                       std::uint64_t seed = 0, int count = 1);
/// With the spins, slices and sources of that type.
QuarkField gaussian_vectors(const Geometry& geometry, const FieldType& like, std::uint64_t seed);

}  // namespace wcg
