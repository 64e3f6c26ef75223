#include "io/link_layout.h"

namespace wcg::io {
namespace {

/// Where the four links of one stored site belong in GaugeField::links().
using Slots = std::array<Index, dimensions>;

/// openQCD stores only odd sites, with z fastest, then y, x and t. Each has U_mu(x) and
/// U_mu(x - mu) for mu = t, x, y, z, which count here as two stored sites of four links.
Slots openqcd_slots(const Geometry& geometry, Index rank) {
  Coordinates x{};
  Index rest = rank - rank % 2;
  for (const int mu : {2, 1, 0, time_direction}) {
    x[mu] = static_cast<int>(rest % geometry.extent(mu));
    rest /= geometry.extent(mu);
  }
  if (geometry.site(x).parity() == Parity::even) ++x[2];
  const Site site = geometry.site(x);
  const auto forward = [&](int mu) { return dimensions * site.index + mu; };
  const auto backward = [&](int mu) {
    return dimensions * geometry.neighbour(site, mu, -1).index + mu;
  };
  const auto [mu, nu] = rank % 2 == 0 ? std::pair(time_direction, 0) : std::pair(1, 2);
  return {forward(mu), backward(mu), forward(nu), backward(nu)};
}

Slots slots_of(const LinkLayout& layout, const Geometry& geometry, Index rank) {
  if (layout.format == GaugeFormat::openqcd) return openqcd_slots(geometry, rank);
  const Index first = dimensions * (layout.site_list.empty() ? rank : layout.site_list[rank]);
  if (layout.format == GaugeFormat::ddalphaamg) return {first + 3, first + 2, first + 1, first};
  return {first, first + 1, first + 2, first + 3};
}

ChecksumKind checksum_kind(GaugeFormat format) {
  switch (format) {
    case GaugeFormat::nersc:
      return ChecksumKind::nersc;
    case GaugeFormat::ildg:
    case GaugeFormat::scidac:
      return ChecksumKind::scidac;
    case GaugeFormat::milc:
      return ChecksumKind::milc;
    default:
      return ChecksumKind::none;
  }
}

}  // namespace

double LinkLayout::bytes() const {
  auto total = static_cast<double>(site_bytes());
  for (const int extent : extents) total *= extent;
  return total;
}

SiteStream LinkLayout::stream() const {
  return {Geometry(extents).volume(), site_bytes(), checksum_kind(format), encoding.order};
}

std::string describe(const LinkLayout& layout) {
  return fmt::format("{} lattice ({} rows, {} bits)", to_string(layout.extents), layout.rows,
                     layout.encoding.bits());
}

void require_link_bytes(const LinkLayout& layout, Index available) {
  const double excess = static_cast<double>(available) - layout.bytes();
  if (excess >= 0 && excess < static_cast<double>(layout.site_bytes())) return;
  // With no magic number, openQCD is only a guess.
  const char* doubt = layout.format == GaugeFormat::openqcd ? "if it is an openQCD file, " : "";
  throw InputError(
      "{}it is {} or its header is wrong: it has {} bytes of links, but a {} takes {:.0f}", doubt,
      excess < 0 ? "truncated" : "too long", available, describe(layout), layout.bytes());
}

Checksum read_links(const InputFile& file, Index offset, const LinkLayout& layout,
                    GaugeField& field) {
  const int stored = layout.rows * colours;
  return read_sites(file, offset, layout.stream(), [&](Index rank, const char* bytes) {
    for (const Index slot : slots_of(layout, field.geometry(), rank)) {
      Link& link = field.links()[slot];
      layout.encoding.decode(bytes, std::span(link).first(stored));
      if (layout.rows < colours) rebuild_third_row(link);
      bytes += layout.encoding.bytes(stored);
    }
  });
}

SiteEncoder link_encoder(const LinkLayout& layout, const GaugeField& field) {
  return [&layout, &field](Index rank, char* bytes) {
    const int stored = layout.rows * colours;
    for (const Index slot : slots_of(layout, field.geometry(), rank)) {
      layout.encoding.encode(std::span(field.links()[slot]).first(stored), bytes);
      bytes += layout.encoding.bytes(stored);
    }
  };
}

}  // namespace wcg::io
