#include "io/milc.h"

#include "io/provenance.h"

namespace wcg::io {
namespace {

constexpr std::int32_t milc_magic = 20103;
constexpr Index milc_word = 4;
constexpr Index time_stamp_bytes = 64;
/// The magic number, the extents, a time stamp, and a word that is 0 unless a site list follows.
constexpr Index milc_header_bytes = milc_word * (1 + dimensions) + time_stamp_bytes + milc_word;
constexpr Index milc_checksum_bytes = 2 * milc_word;

/// Checkpoints hold the sites in the order of the nodes that wrote them.
std::vector<std::uint32_t> read_site_list(const InputFile& file, const LinkLayout& layout) {
  const Index volume = Geometry(layout.extents).volume();
  const std::string bytes = file.read(milc_header_bytes, volume * milc_word);
  std::vector<std::uint32_t> list(volume);
  std::vector<bool> seen(volume);
  for (Index rank = 0; rank < volume; ++rank) {
    list[rank] = load<std::uint32_t>(&bytes[rank * milc_word], layout.encoding.order);
    if (list[rank] >= volume || seen[list[rank]]) {
      throw InputError("its list of sites is damaged: entry {} is {}", rank, list[rank]);
    }
    seen[list[rank]] = true;
  }
  return list;
}

bool has_milc_magic(const InputFile& file, std::int32_t magic) {
  const std::string start = file.head(milc_word);
  return start == to_bytes(magic, std::endian::big) ||
         start == to_bytes(magic, std::endian::little);
}

}  // namespace

bool is_milc(const InputFile& file) { return has_milc_magic(file, milc_magic); }
bool is_old_milc(const InputFile& file) { return has_milc_magic(file, 59354); }
bool is_milc_propagator(const InputFile& file) { return has_milc_magic(file, 12781); }

GaugeHeader read_milc_header(const InputFile& file) {
  const std::string bytes = file.read(0, milc_header_bytes + milc_checksum_bytes);
  const std::endian order = bytes.front() == 0 ? std::endian::big : std::endian::little;
  GaugeHeader header{{GaugeFormat::milc, {}, {Precision::single, order}}, std::ssize(bytes)};
  LinkLayout& layout = header.layout;
  for (int mu = 0; mu < dimensions; ++mu) {
    const auto extent = load<std::int32_t>(&bytes[milc_word * (1 + mu)], order);
    layout.extents[mu] = parse_extent(std::to_string(extent), "each extent in its MILC header");
  }

  const bool has_site_list = load<std::int32_t>(&bytes[milc_header_bytes - milc_word], order) != 0;
  if (has_site_list && layout.bytes() <= static_cast<double>(file.size())) {
    header.offset += Geometry(layout.extents).volume() * milc_word;
  }
  require_link_bytes(layout, file.size() - header.offset);
  if (has_site_list) layout.site_list = read_site_list(file, layout);

  const std::string sums = file.read(header.offset - milc_checksum_bytes, milc_checksum_bytes);
  header.checksum = {ChecksumKind::milc, load<std::uint32_t>(sums.data(), order),
                     load<std::uint32_t>(&sums[milc_word], order)};
  return header;
}

void write_milc(AtomicFile& file, const LinkLayout& layout, const GaugeField& field) {
  const std::endian order = layout.encoding.order;
  const SiteEncoder encode = link_encoder(layout, field);
  const Checksum sum = checksum_sites(layout.stream(field.geometry()), encode);
  std::string header = to_bytes(milc_magic, order);
  for (const std::int32_t extent : layout.extents) header += to_bytes(extent, order);
  header += time_stamp();
  header.resize(milc_header_bytes);
  file.write(header + to_bytes(sum.a, order) + to_bytes(sum.b, order));
  write_sites(file, layout.stream(field.geometry()), encode);
}

}  // namespace wcg::io
