#include "io/link_layout.h"

namespace wcg::io {
namespace {

/// Where the four links of one stored site belong in the links() of a whole GaugeField.
using Slots = std::array<Index, dimensions>;

/// openQCD stores only odd sites, with z fastest, then y, x and t. Each has U_mu(x) and
/// U_mu(x - mu) for mu = t, x, y, z, which count here as two stored sites of four links.
Slots openqcd_slots(const Geometry& geometry, Index position) {
  Coordinates x{};
  Index rest = position - position % 2;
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
  const auto [mu, nu] = position % 2 == 0 ? std::pair(time_direction, 0) : std::pair(1, 2);
  return {forward(mu), backward(mu), forward(nu), backward(nu)};
}

Slots slots_of(const LinkLayout& layout, const Geometry& geometry, Index position) {
  if (layout.format == GaugeFormat::openqcd) return openqcd_slots(geometry, position);
  const Index first =
      dimensions * (layout.site_list.empty() ? position : layout.site_list[position]);
  if (layout.format == GaugeFormat::ddalphaamg) return {first + 3, first + 2, first + 1, first};
  return {first, first + 1, first + 2, first + 3};
}

/// Null if this rank does not hold that link.
template <typename Field>
auto* link_in_slot(Field& field, Index slot) {
  if (!field.geometry().is_split()) return &field.links()[slot];
  const std::optional<Site> site = field.geometry().find(slot / dimensions);
  return site ? &field.link(site->index, static_cast<int>(slot % dimensions)) : nullptr;
}

/// The position of an own site, or of the one that a ghost mirrors, in openQCD's order.
Index openqcd_position(const Geometry& geometry, const Site& site) {
  const Coordinates x = geometry.global(site).x;
  Index position = 0;
  for (const int mu : {time_direction, 0, 1, 2})
    position = position * geometry.lattice()[mu] + x[mu];
  return position;
}

/// With `all_own_links`, also those odd sites ahead of the block that store some of its links.
std::vector<Index> openqcd_share(const Geometry& geometry, bool all_own_links) {
  std::vector<Index> share;
  for (Index half_index = 0; half_index < geometry.half_volume(); ++half_index) {
    const Site site = geometry.site(Parity::odd, half_index);
    bool wanted = geometry.owns(site);
    for (int mu = 0; mu < dimensions && all_own_links; ++mu) {
      wanted = wanted || geometry.owns(geometry.neighbour(site, mu, -1));
    }
    const Index first = openqcd_position(geometry, site) / 2 * 2;
    if (wanted) share.insert(share.end(), {first, first + 1});
  }
  std::ranges::sort(share);
  return share;
}

std::vector<Index> listed_share(const LinkLayout& layout, const Geometry& geometry) {
  std::vector<Index> share;
  for (Index position = 0; position < std::ssize(layout.site_list); ++position) {
    const std::optional<Site> site = geometry.find(Index{layout.site_list[position]});
    if (site && geometry.owns(*site)) share.push_back(position);
  }
  return share;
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

SiteStream LinkLayout::stream(const Geometry& geometry) const {
  SiteStream stream =
      SiteStream{geometry.lattice_volume(), site_bytes(), checksum_kind(format), encoding.order}
          .shared_like(geometry);
  if (!geometry.is_split()) return stream;
  if (format == GaugeFormat::openqcd) stream.share = openqcd_share(geometry, false);
  if (!site_list.empty()) stream.share = listed_share(*this, geometry);
  return stream;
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
  const Geometry whole(layout.extents);
  SiteStream stream = layout.stream(field.geometry());
  if (layout.format == GaugeFormat::openqcd && field.geometry().is_split()) {
    stream.share = openqcd_share(field.geometry(), true);
  }
  const Checksum sum = read_sites(file, offset, stream, [&](Index position, const char* bytes) {
    for (const Index slot : slots_of(layout, whole, position)) {
      if (Link* link = link_in_slot(field, slot)) {
        layout.encoding.decode(bytes, std::span(*link).first(stored));
        if (layout.rows < colours) rebuild_third_row(*link);
      }
      bytes += layout.encoding.bytes(stored);
    }
  });
  field.refresh_ghosts();
  return sum;
}

SiteEncoder link_encoder(const LinkLayout& layout, const GaugeField& field) {
  return [&layout, &field, whole = Geometry(layout.extents)](Index position, char* bytes) {
    const int stored = layout.rows * colours;
    for (const Index slot : slots_of(layout, whole, position)) {
      layout.encoding.encode(std::span(*link_in_slot(field, slot)).first(stored), bytes);
      bytes += layout.encoding.bytes(stored);
    }
  };
}

}  // namespace wcg::io
