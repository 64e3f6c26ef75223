#include "io/nersc.h"

#include <map>

#include "io/provenance.h"
#include "lattice/gauge_observables.h"

namespace wcg::io {
namespace {

constexpr Index longest_nersc_header = Index{1} << 20;
constexpr Index blank_run_limit = 256;
constexpr std::string_view line_ends = "\r\n";

/// The keys of a header, in any letter case. Of a repeated key the first value counts.
class NerscKeys {
 public:
  explicit NerscKeys(const InputFile& file) {
    const std::string text = file.head(longest_nersc_header);
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end = std::min(text.find_first_of(line_ends, begin), text.size());
      const std::string_view line = std::string_view(text).substr(begin, end - begin);
      const std::size_t equals = line.find('=');
      const std::string key = lower_case(trim(line.substr(0, equals)));
      if (key == "end_header") {
        end_ = static_cast<Index>(end);
        return;
      }
      const std::string_view value = trim(line.substr(std::min(equals, line.size() - 1) + 1));
      if (!value.empty()) values_.emplace(key, value);
      begin = text.find_first_not_of(line_ends, end);
    }
    throw InputError("its NERSC header is truncated: no END_HEADER line is in the first {} bytes",
                     text.size());
  }

  /// Empty if the key is absent.
  std::string operator[](std::string_view key) const {
    const auto found = values_.find(lower_case(key));
    return found == values_.end() ? "" : found->second;
  }

  /// The offset of the line end after END_HEADER.
  Index end() const { return end_; }

 private:
  std::map<std::string, std::string> values_;
  Index end_ = 0;
};

Extents nersc_extents(const NerscKeys& keys) {
  Extents extents{};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::string key = fmt::format("DIMENSION_{}", mu + 1);
    if (keys[key].empty()) throw InputError("its NERSC header has no {}", key);
    extents[mu] = parse_extent(keys[key], key);
  }
  return extents;
}

int nersc_rows(const std::string& datatype) {
  const std::string type = lower_case(datatype);
  if (type == "4d_su3_gauge_3x3") return colours;
  if (type == "4d_su3_gauge" || type.empty()) return 2;
  throw InputError(
      "its DATATYPE is {:.40}{}, but only SU(3) gauge fields can be read: 4D_SU3_GAUGE or "
      "4D_SU3_GAUGE_3x3",
      datatype, type.starts_with("4d_su2") ? ", an SU(2) field" : "");
}

Encoding nersc_encoding(const std::string& floating_point) {
  const std::string type = floating_point.empty() ? "ieee32" : lower_case(floating_point);
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const std::string stem = fmt::format("ieee{}", bits_of(precision));
    if (type == stem || type == stem + "big") return {precision, std::endian::big};
    if (type == stem + "little") return {precision, std::endian::little};
  }
  throw InputError(
      "its FLOATING_POINT is {:.40}, not IEEE32BIG, IEEE32LITTLE, IEEE64BIG or IEEE64LITTLE",
      floating_point);
}

/// The links follow the END_HEADER line, or any blank lines that the file has room for.
Index nersc_data_offset(const InputFile& file, Index line_end, const LinkLayout& layout) {
  const std::string next = file.read(line_end, std::min(blank_run_limit, file.size() - line_end));
  const double room = static_cast<double>(file.size() - line_end) - layout.bytes();
  const std::size_t blanks = std::min(next.find_first_not_of(" \t\r\n"), next.size());
  if (room >= 1 && room <= static_cast<double>(blanks)) return line_end + static_cast<Index>(room);
  return std::min(line_end + (next.starts_with("\r\n") ? 2 : 1), file.size());
}

/// Whether the first row of the first link has length 1 when it is read as `encoding`.
bool starts_unitary(const InputFile& file, Index offset, const Encoding& encoding) {
  std::array<Complex, colours> row;
  encoding.decode(file.read(offset, encoding.bytes(colours)).data(), row);
  return std::abs(std::norm(row[0]) + std::norm(row[1]) + std::norm(row[2]) - 1) < 1e-4;
}

}  // namespace

bool is_nersc(const InputFile& file) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string start = lower_case(file.head(blank_run_limit));
  if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
  return trim(start).starts_with("begin_header");
}

GaugeHeader read_nersc_header(const InputFile& file) {
  const NerscKeys keys(file);
  GaugeHeader header;
  LinkLayout& layout = header.layout;
  layout.format = GaugeFormat::nersc;
  layout.rows = nersc_rows(keys["DATATYPE"]);
  layout.extents = nersc_extents(keys);
  layout.encoding = nersc_encoding(keys["FLOATING_POINT"]);
  header.offset = nersc_data_offset(file, keys.end(), layout);
  require_link_bytes(layout, file.size() - header.offset);

  // Writers disagree on which byte order a plain IEEE32 or IEEE64 means.
  const bool order_stated = keys["FLOATING_POINT"].size() > std::string_view("IEEE32").size();
  const Encoding little{layout.encoding.precision, std::endian::little};
  if (!order_stated && starts_unitary(file, header.offset, little)) layout.encoding = little;

  if (!keys["CHECKSUM"].empty()) {
    header.checksum = {ChecksumKind::nersc, parse_checksum_word(keys["CHECKSUM"])};
  }
  header.plaquette = parse_claim(keys["PLAQUETTE"], true);
  header.link_trace = parse_claim(keys["LINK_TRACE"], false);
  header.action = keys["ACTION"];
  return header;
}

void write_nersc(AtomicFile& file, const LinkLayout& layout, const GaugeField& field,
                 const std::string& action) {
  const SiteEncoder encode = link_encoder(layout, field);
  std::string header = "BEGIN_HEADER\n";
  const auto add = [&](std::string_view key, const auto& value) {
    header += fmt::format("{} = {}\n", key, value);
  };
  add("HDR_VERSION", "1.0");
  add("DATATYPE", layout.rows == colours ? "4D_SU3_GAUGE_3x3" : "4D_SU3_GAUGE");
  add("STORAGE_FORMAT", "1.0");
  for (int mu = 0; mu < dimensions; ++mu) {
    add(fmt::format("DIMENSION_{}", mu + 1), layout.extents[mu]);
  }
  add("LINK_TRACE", fmt::format("{:.15f}", link_trace(field)));
  add("PLAQUETTE", fmt::format("{:.15f}", plaquette(field).mean()));
  for (int mu = 0; mu < dimensions; ++mu) {
    const bool open = mu == time_direction && has_open_boundary(field);
    add(fmt::format("BOUNDARY_{}", mu + 1), open ? "OPEN" : "PERIODIC");
  }
  add("CHECKSUM", fmt::format("{:08x}", checksum_sites(layout.stream(field.geometry()), encode).a));
  add("ENSEMBLE_ID", "unknown");
  if (!action.empty()) add("ACTION", action);
  add("SEQUENCE_NUMBER", 0);
  add("CREATOR", creator());
  add("CREATION_DATE", time_stamp());
  add("FLOATING_POINT", fmt::format("IEEE{}BIG", layout.encoding.bits()));
  file.write(header + "END_HEADER\n");
  write_sites(file, layout.stream(field.geometry()), encode);
}

}  // namespace wcg::io
