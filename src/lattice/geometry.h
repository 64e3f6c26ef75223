#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/parallel.h"

namespace wcg {

inline constexpr int dimensions = 4;
inline constexpr int time_direction = 3;

/// Both in the order x, y, z, t.
using Extents = std::array<int, dimensions>;
using Coordinates = std::array<int, dimensions>;

enum class Parity { even, odd };

inline constexpr std::array both_parities{Parity::even, Parity::odd};

constexpr Parity opposite(Parity parity) {
  return parity == Parity::even ? Parity::odd : Parity::even;
}

struct Site {
  /// Runs with x fastest and t slowest.
  Index index;
  Coordinates x;

  Parity parity() const { return static_cast<Parity>((x[0] + x[1] + x[2] + x[3]) & 1); }
  /// The position among the sites of the same parity.
  Index half_index() const { return index / 2; }
};

/// The sites of a periodic lattice and their neighbours.
class Geometry {
 public:
  /// Throws an InputError unless every extent is even and positive.
  explicit Geometry(const Extents& extents);

  const Extents& extents() const { return extents_; }
  int extent(int mu) const { return extents_[mu]; }
  Index volume() const { return slice_volume() * extents_[time_direction]; }
  Index half_volume() const { return volume() / 2; }
  Index slice_volume() const { return strides_[time_direction]; }

  Site site(Index index) const {
    Site site{index, {}};
    for (int mu = 0; mu < time_direction; ++mu) {
      site.x[mu] = static_cast<int>(index % extents_[mu]);
      index /= extents_[mu];
    }
    site.x[time_direction] = static_cast<int>(index);
    return site;
  }

  Site site(Parity parity, Index half_index) const {
    Site found = site(2 * half_index);
    const int step = found.parity() == parity ? 0 : 1;
    found.index += step;
    found.x[0] += step;
    return found;
  }

  Site site(const Coordinates& x) const {
    return {x[0] + x[1] * strides_[1] + x[2] * strides_[2] + x[3] * strides_[3], x};
  }

  /// The site `steps` away along `mu`; negative steps go backwards.
  Site neighbour(Site site, int mu, int steps) const {
    int target = site.x[mu] + steps;
    while (target >= extents_[mu]) target -= extents_[mu];
    while (target < 0) target += extents_[mu];
    site.index += (target - site.x[mu]) * strides_[mu];
    site.x[mu] = target;
    return site;
  }

  /// Whether that same move crosses the time boundary an odd number of times.
  bool crosses_time_boundary(const Site& site, int mu, int steps) const {
    if (mu != time_direction) return false;
    const int length = extents_[mu];
    const int overshoot = steps > 0 ? site.x[mu] + steps : length - 1 - site.x[mu] - steps;
    return overshoot >= length && overshoot / length % 2 == 1;
  }

  bool operator==(const Geometry&) const = default;

 private:
  Extents extents_;
  std::array<Index, dimensions> strides_{};
};

/// Reads 16x16x16x32, 16,16,16,32, 16.16.16.32, 16^3x32 or 16^4.
Extents parse_extents(std::string_view text);
std::string to_string(const Extents& extents);

}  // namespace wcg
