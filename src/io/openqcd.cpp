#include "io/openqcd.h"

#include <limits>

#include "lattice/gauge_observables.h"

namespace wcg::io {
namespace {

constexpr Index plaquette_offset = dimensions * sizeof(std::int32_t);
constexpr Index openqcd_header_bytes = plaquette_offset + sizeof(double);
/// A larger number in the header is taken as a sign of some other file, such as its magic number.
constexpr int largest_openqcd_extent = 1 << 13;

/// The directions in the order of the header's extents.
std::array<int, dimensions> header_directions(GaugeFormat format) {
  if (format == GaugeFormat::ddalphaamg) return {time_direction, 2, 1, 0};
  return {time_direction, 0, 1, 2};
}

Extents openqcd_extents(const std::string& header) {
  Extents extents{};
  const char* bytes = header.data();
  for (const int mu : header_directions(GaugeFormat::openqcd)) {
    extents[mu] = load<std::int32_t>(bytes, std::endian::little);
    bytes += sizeof(std::int32_t);
  }
  return extents;
}

/// The plaquette is the only integrity test, so it is held to the rounding of a plain sum.
double plaquette_tolerance(const Extents& extents) {
  const auto plaquettes = static_cast<double>(6 * Geometry(extents).volume());
  return 1e-12 + std::sqrt(plaquettes) * std::numeric_limits<double>::epsilon();
}

}  // namespace

bool is_openqcd(const InputFile& file) {
  const auto plausible = [](int extent) { return extent > 0 && extent <= largest_openqcd_extent; };
  return file.size() >= plaquette_offset &&
         std::ranges::all_of(openqcd_extents(file.head(plaquette_offset)), plausible);
}

GaugeHeader read_openqcd_header(const InputFile& file) {
  const std::string bytes = file.read(0, openqcd_header_bytes);
  const Encoding encoding{Precision::double_, std::endian::little};
  GaugeHeader header{{GaugeFormat::openqcd, openqcd_extents(bytes), encoding}, std::ssize(bytes)};
  require_link_bytes(header.layout, file.size() - header.offset);
  header.plaquette = {load<double>(&bytes[plaquette_offset], encoding.order) / colours,
                      plaquette_tolerance(header.layout.extents), true};
  return header;
}

GaugeHeader as_ddalphaamg(GaugeHeader openqcd) {
  openqcd.layout.format = GaugeFormat::ddalphaamg;
  std::swap(openqcd.layout.extents[0], openqcd.layout.extents[2]);
  return openqcd;
}

void write_openqcd(AtomicFile& file, const LinkLayout& layout, const GaugeField& field) {
  for (const int mu : header_directions(layout.format)) {
    file.write(to_bytes<std::int32_t>(layout.extents[mu], std::endian::little));
  }
  file.write(to_bytes(colours * plaquette(field).mean(), std::endian::little));
  write_sites(file, layout.stream(field.geometry()), link_encoder(layout, field));
}

}  // namespace wcg::io
