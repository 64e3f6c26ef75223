#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/communicator.h"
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

/// The sites that one rank holds, as a periodic lattice, and their neighbours.
///
/// On several ranks that is the rank's own block, padded in each cut direction with ghosts, which
/// mirror sites of other ranks. A block of length L has its own sites at 0 to L - 1, then the
/// ghosts ahead of it, then those behind it, which the periodic wrap reaches. So kernels need not
/// know of ghosts, and parities and staggered phases are those of the whole lattice.
class Geometry {
 public:
  /// Throws an InputError unless every extent is even and positive.
  explicit Geometry(const Extents& extents);
  /// One block of a lattice that `grid` divides into even parts; Split::block_of() checks that.
  Geometry(const Extents& lattice, const Extents& grid, int depth, const Communicator& ranks);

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
    const int target = moved(site.x[mu], mu, steps);
    site.index += (target - site.x[mu]) * strides_[mu];
    site.x[mu] = target;
    return site;
  }

  /// What that move adds to the index. Those along different directions add up.
  Index offset(const Site& site, int mu, int steps) const {
    return (moved(site.x[mu], mu, steps) - site.x[mu]) * strides_[mu];
  }

  /// Whether that same move from an own site crosses the time boundary an odd number of times.
  bool crosses_time_boundary(const Site& site, int mu, int steps) const {
    if (mu != time_direction) return false;
    const int length = lattice_[mu];
    const int t = origin_[mu] + site.x[mu];
    const int overshoot = steps > 0 ? t + steps : length - 1 - t - steps;
    return overshoot >= length && overshoot / length % 2 == 1;
  }

  /// The whole lattice, over all ranks: for normalisations, files and reports.
  const Extents& lattice() const { return lattice_; }
  Index lattice_volume() const { return own_volume() * ranks_.size(); }
  const Communicator& ranks() const { return ranks_; }
  bool is_split() const { return !ranks_.is_alone(); }
  Extents grid() const;
  /// Layers of ghosts on each side of a cut.
  int depth() const { return depth_; }
  /// Throws an Error if a kernel that takes this many steps would run out of ghosts.
  void require_depth(int steps) const;
  /// The rank whose block lies `sign` times `offset` blocks away.
  int rank_at(const Coordinates& offset, int sign = 1) const;

  /// The extents of the rank's own sites, and where they start in the whole lattice.
  const Extents& block() const { return block_; }
  const Coordinates& origin() const { return origin_; }
  Index own_volume() const { return Index{block_[0]} * block_[1] * block_[2] * block_[3]; }
  bool owns(const Site& site) const {
    return site.x[0] < block_[0] && site.x[1] < block_[1] && site.x[2] < block_[2] &&
           site.x[3] < block_[3];
  }
  /// The index of the n-th own site.
  Index own_index(Index n) const;

  /// Negative for the ghosts behind the block.
  Coordinates from_origin(const Site& site) const;
  /// The coordinates and the index in the whole lattice of a site, or of what a ghost mirrors.
  Site global(const Site& site) const { return is_split() ? in_lattice(site) : site; }
  Index global_index(Index index) const { return is_split() ? global(site(index)).index : index; }
  /// The slices between a site and the nearer of the first and the last slice of the whole lattice.
  int depth_in_time(const Site& site) const {
    const int t = global(site).x[time_direction];
    return std::min(t, lattice_[time_direction] - 1 - t);
  }
  /// The reverse of global(): an own site if there is one, or else a ghost, or else nothing.
  std::optional<Site> find(const Coordinates& global_x) const;
  std::optional<Site> find(Index global_index) const;

  bool operator==(const Geometry&) const = default;

 private:
  int moved(int coordinate, int mu, int steps) const {
    int target = coordinate + steps;
    while (target >= extents_[mu]) target -= extents_[mu];
    while (target < 0) target += extents_[mu];
    return target;
  }
  void set_strides();
  Site in_lattice(const Site& site) const;

  Extents extents_;
  std::array<Index, dimensions> strides_{};
  Extents lattice_;
  Extents block_;
  Coordinates origin_{};
  int depth_ = 0;
  Communicator ranks_;
};

/// Reads 16x16x16x32, 16,16,16,32, 16.16.16.32, 16^3x32 or 16^4.
Extents parse_extents(std::string_view text);
/// The same forms, for numbers from `least` on. Errors name `what`, and offer `example`.
Extents parse_four_numbers(std::string_view text, std::string_view what, std::string_view example,
                           int least);
std::string to_string(const Extents& extents);

}  // namespace wcg
