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

}  // namespace

Geometry::Geometry(const Extents& extents) : extents_(extents) {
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
  strides_[0] = 1;
  for (int mu = 1; mu < dimensions; ++mu) strides_[mu] = strides_[mu - 1] * extents[mu - 1];
}

Extents parse_extents(std::string_view text) {
  const std::string what = fmt::format("each extent of the lattice '{}'", text);
  std::vector<int> extents;
  for (const std::string_view piece : split(text, "xX,.")) {
    const std::size_t caret = piece.find('^');
    const Index extent =
        parse_integer(piece.substr(0, caret), what, 2, std::numeric_limits<int>::max());
    const Index repeats = caret == std::string_view::npos
                              ? 1
                              : parse_integer(piece.substr(caret + 1), "a power", 1, dimensions);
    extents.insert(extents.end(), repeats, static_cast<int>(extent));
  }
  if (extents.size() != dimensions) {
    throw InputError("a lattice has four extents, such as 16x16x16x32 or 16^3x32, but '{}' has {}",
                     text, extents.size());
  }
  return Geometry({extents[0], extents[1], extents[2], extents[3]}).extents();
}

std::string to_string(const Extents& extents) {
  return fmt::format("{}x{}x{}x{}", extents[0], extents[1], extents[2], extents[3]);
}

}  // namespace wcg
