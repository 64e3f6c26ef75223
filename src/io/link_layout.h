#pragma once

#include <vector>

#include "io/encoding.h"
#include "io/gauge_format.h"
#include "io/site_stream.h"
#include "lattice/gauge_field.h"

namespace wcg::io {

/// How the links lie in a gauge file. One reader and one writer serve every format through it.
struct LinkLayout {
  GaugeFormat format{};
  Extents extents{};
  Encoding encoding;
  /// 2 if the third row is left out.
  int rows = colours;
  /// The index of each stored site, or empty if they run in the format's usual order.
  std::vector<std::uint32_t> site_list;

  Index site_bytes() const { return encoding.bytes(dimensions * rows * colours); }
  /// A double, since an unchecked header can give any size.
  double bytes() const;
  /// With the share of the rank that holds `geometry`, for writing.
  SiteStream stream(const Geometry& geometry) const;

  bool operator==(const LinkLayout&) const = default;
};

/// Such as "4x4x4x8 lattice (3 rows, 64 bits)".
std::string describe(const LinkLayout& layout);

/// Throws an InputError unless `available` bytes are these links and less than one site more.
void require_link_bytes(const LinkLayout& layout, Index available);

/// Fills `field`, whose lattice is the layout's, and returns the checksum of the bytes read.
Checksum read_links(const InputFile& file, Index offset, const LinkLayout& layout,
                    GaugeField& field);

/// For write_sites(). It refers to both arguments.
SiteEncoder link_encoder(const LinkLayout& layout, const GaugeField& field);

}  // namespace wcg::io
