#include "lattice/geometry.h"

#include <limits>
#include <vector>

#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

namespace wcg {
namespace {

// Far beyond any machine, yet small enough that no count of bytes overflows 64 bits.
constexpr double largest_volume = 0x1p48;
constexpr double link_bytes_per_site = 576;

int wrapped(int coordinate, int length) { return (coordinate % length + length) % length; }

}  // namespace

Geometry::Geometry(const Extents& extents) : extents_(extents), lattice_(extents), block_(extents) {
  double sites = 1;
  for (const int extent : extents) {
    if (extent <= 0 || extent % 2 != 0) {
      throw InputError("every extent of the lattice must be even and at least 2, but it is {}",
                       to_string(extents));
    }
    sites *= extent;
  }
  if (sites > largest_volume) {
    throw ResourceError("the links of a {} lattice alone need {}; use a smaller lattice",
                        to_string(extents), format_bytes(sites * link_bytes_per_site));
  }
  set_strides();
}

// Ranks are numbered like sites, with x fastest.
Geometry::Geometry(const Extents& lattice, const Extents& grid, int depth,
                   const Communicator& ranks)
    : Geometry(lattice) {
  depth_ = depth;
  ranks_ = ranks;
  for (int mu = 0, rank = ranks.rank(); mu < dimensions; rank /= grid[mu++]) {
    block_[mu] = lattice[mu] / grid[mu];
    origin_[mu] = rank % grid[mu] * block_[mu];
    extents_[mu] = block_[mu] + (grid[mu] > 1 ? 2 * depth : 0);
  }
  set_strides();
}

void Geometry::set_strides() {
  strides_[0] = 1;
  for (int mu = 1; mu < dimensions; ++mu) strides_[mu] = strides_[mu - 1] * extents_[mu - 1];
}

Extents Geometry::grid() const {
  Extents grid{};
  for (int mu = 0; mu < dimensions; ++mu) grid[mu] = lattice_[mu] / block_[mu];
  return grid;
}

void Geometry::require_depth(int steps) const {
  if (!is_split() || steps <= depth_) return;
  throw Error("this work needs {} layers of ghost sites, but the blocks have {}", steps, depth_);
}

int Geometry::rank_at(const Coordinates& offset, int sign) const {
  int rank = 0;
  for (int mu = time_direction; mu >= 0; --mu) {
    const int parts = lattice_[mu] / block_[mu];
    rank = rank * parts + wrapped(origin_[mu] / block_[mu] + sign * offset[mu], parts);
  }
  return rank;
}

Index Geometry::own_index(Index n) const {
  if (!is_split()) return n;
  Index index = 0;
  for (int mu = 0; mu < dimensions; n /= block_[mu++]) index += n % block_[mu] * strides_[mu];
  return index;
}

Coordinates Geometry::from_origin(const Site& site) const {
  Coordinates x = site.x;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (x[mu] >= block_[mu] + depth_) x[mu] -= extents_[mu];
  }
  return x;
}

Site Geometry::in_lattice(const Site& site) const {
  Site global{0, from_origin(site)};
  for (int mu = time_direction; mu >= 0; --mu) {
    global.x[mu] = wrapped(origin_[mu] + global.x[mu], lattice_[mu]);
    global.index = global.index * lattice_[mu] + global.x[mu];
  }
  return global;
}

std::optional<Site> Geometry::find(const Coordinates& global_x) const {
  Coordinates x{};
  for (int mu = 0; mu < dimensions; ++mu) {
    x[mu] = wrapped(global_x[mu] - origin_[mu], lattice_[mu]);
    if (x[mu] < block_[mu] + depth_) continue;
    const int behind = lattice_[mu] - x[mu];
    if (behind > depth_) return std::nullopt;
    x[mu] = extents_[mu] - behind;
  }
  return site(x);
}

std::optional<Site> Geometry::find(Index global_index) const {
  if (!is_split()) return site(global_index);
  Coordinates x{};
  for (int mu = 0; mu < dimensions; global_index /= lattice_[mu++]) {
    x[mu] = static_cast<int>(global_index % lattice_[mu]);
  }
  return find(x);
}

Extents parse_extents(std::string_view text) {
  return Geometry(parse_four_numbers(text, "lattice", "16x16x16x32 or 16^3x32", 2)).extents();
}

Extents parse_four_numbers(std::string_view text, std::string_view what, std::string_view example,
                           int least) {
  const std::string each = fmt::format("each extent of the {} '{}'", what, text);
  std::vector<int> extents;
  for (const std::string_view piece : split(text, "xX,.")) {
    const std::size_t caret = piece.find('^');
    const Index extent =
        parse_integer(piece.substr(0, caret), each, least, std::numeric_limits<int>::max());
    const Index repeats = caret == std::string_view::npos
                              ? 1
                              : parse_integer(piece.substr(caret + 1), "a power", 1, dimensions);
    extents.insert(extents.end(), repeats, static_cast<int>(extent));
  }
  if (extents.size() != dimensions) {
    throw InputError("a {} has four extents, such as {}, but '{}' has {}", what, example, text,
                     extents.size());
  }
  return {extents[0], extents[1], extents[2], extents[3]};
}

std::string to_string(const Extents& extents) {
  return fmt::format("{}x{}x{}x{}", extents[0], extents[1], extents[2], extents[3]);
}

}  // namespace wcg
