#include "core/log.h"
#include "io/quark_sites.h"
#include "io/scidac.h"
#include "io/scidac_quarks.h"
#include "io/xml.h"

namespace wcg::io {
namespace {

constexpr Index most_vectors = 65536;

/// A record whose sites have been found to hold quark vectors of the wanted kind.
struct VectorRecord {
  const ScidacField* field;
  Encoding encoding;
  SiteStream stream;
  int vectors;
  /// Whether a site is a matrix of spin matrices, as in Chroma, instead of a list of vectors.
  bool is_matrix;
};

void require_known_version(const ScidacFile& lime) {
  const std::string version = xml_value(xml_value(lime.user_xml, "wilsoncg"), "format");
  if (version.empty() || parse_integer(version, "its format", 1) <= quark_file_version) return;
  throw InputError("its format has version {}, but this wilsoncg knows only {}; upgrade wilsoncg",
                   version, quark_file_version);
}

/// The sites that a record covers: all, or some time slices, as in MILC's wall sources.
SiteStream covered_sites(const ScidacField& field, const Geometry& geometry) {
  SiteStream stream{geometry.volume(), 0, ChecksumKind::scidac};
  if (xml_value(field.description, "recordtype") != "2") return stream;
  const Coordinates lower = scidac_coordinates(field.description, "hyperlower", 0);
  const Coordinates upper = scidac_coordinates(field.description, "hyperupper", 0);
  bool whole_slices = lower[time_direction] <= upper[time_direction] &&
                      upper[time_direction] < geometry.extent(time_direction);
  for (int mu = 0; mu < time_direction; ++mu) {
    whole_slices = whole_slices && lower[mu] == 0 && upper[mu] == geometry.extent(mu) - 1;
  }
  if (!whole_slices) throw InputError("one of its records does not cover whole time slices");
  stream.first_position = geometry.site(lower).index;
  stream.sites = geometry.site(upper).index + 1 - stream.first_position;
  return stream;
}

std::string kind_of_vector(Index components) {
  if (components == colours) return "staggered vectors (1 spin)";
  if (components == 4 * colours) return "Wilson vectors (4 spins)";
  return fmt::format("objects of {} complex numbers", components);
}

VectorRecord describe_record(const ScidacField& field, const Geometry& geometry, int spins) {
  const Index components = spins * colours;
  VectorRecord record{&field, {}, covered_sites(field, Geometry(geometry.lattice()))};
  const Index site_bytes = field.data.bytes / record.stream.sites;
  record.stream.site_bytes = site_bytes;
  // A record without a description is taken to hold one vector.
  record.encoding.precision = field.precision().value_or(
      site_bytes == record.encoding.bytes(components) ? Precision::double_ : Precision::single);
  const auto number = [&](std::string_view tag, Index otherwise) {
    const std::string text = xml_value(field.description, tag);
    return text.empty() ? otherwise : parse_integer(text, tag, 1, most_vectors);
  };
  const Index type_bytes = number("typesize", record.encoding.bytes(components));
  const Index count = number("datacount", 1);

  const std::string datatype = xml_value(field.description, "datatype");
  if (datatype.find("ColorMatrix") != std::string::npos) {
    throw InputError("it holds a gauge field ({:.40}), not quark vectors", datatype);
  }
  record.is_matrix =
      spins > 1 && count == 1 && type_bytes == record.encoding.bytes(components * components);
  if (!record.is_matrix && type_bytes != record.encoding.bytes(components)) {
    throw InputError("it holds {}, but this action needs {}",
                     kind_of_vector(type_bytes / record.encoding.bytes(1)),
                     kind_of_vector(components));
  }
  if (site_bytes != count * type_bytes || record.stream.bytes() != field.data.bytes) {
    throw InputError("its record of {} bytes does not hold {} on a {} lattice", field.data.bytes,
                     kind_of_vector(components), to_string(geometry.lattice()));
  }
  record.vectors = static_cast<int>(record.is_matrix ? components : count);
  return record;
}

/// Leaves out global data, and the sources that a propagator file keeps beside its solutions.
std::vector<VectorRecord> vector_records(const ScidacFile& lime, const Geometry& geometry,
                                         int spins) {
  const bool has_sources = xml_value(lime.user_xml, "type").find("Source") != std::string::npos;
  std::vector<VectorRecord> records;
  for (const ScidacField& field : lime.fields) {
    const bool is_global = xml_value(field.description, "recordtype") == "1" ||
                           xml_value(field.description, "globaldata") == "1";
    const bool is_source = has_sources && !xml_value(field.user_xml, "usqcdSourceInfo").empty();
    if (!is_global && !is_source) records.push_back(describe_record(field, geometry, spins));
  }
  if (records.empty()) throw InputError("it is truncated or holds no quark vectors");
  return records;
}

/// Puts the records of a whole propagator in the order 3 * spin + colour, by their labels.
void sort_propagator(std::vector<VectorRecord>& records, int spins) {
  if (std::ssize(records) != spins * colours) return;
  std::vector<VectorRecord> sorted;
  for (int source = 0; source < spins * colours; ++source) {
    const auto found = std::ranges::find_if(records, [&](const VectorRecord& record) {
      const std::string& label = record.field->user_xml;
      return (spins == 1 || xml_value(label, "spin") == std::to_string(source / colours)) &&
             xml_value(label, "color") == std::to_string(source % colours);
    });
    if (found == records.end()) return;
    sorted.push_back(*found);
  }
  records = sorted;
}

/// From slowest to fastest: the sink's spin, the source's spin, the sink's colour, the source's.
void decode_matrix(const Encoding& encoding, const char* bytes, QuarkField& field, Index site,
                   int first_source) {
  const Site place = *field.geometry().find(site);
  for (int spins = 0; spins < field.spins() * field.spins(); ++spins) {
    for (int i = 0; i < colours * colours; ++i, bytes += encoding.bytes(1)) {
      const int source = first_source + spins % field.spins() * colours + i % colours;
      encoding.decode(bytes, {&field.at(place, spins / field.spins(), i / colours, source), 1});
    }
  }
}

Checksum read_record(const InputFile& file, const VectorRecord& record, QuarkField& field,
                     int first_source) {
  const Index vector_bytes = record.stream.site_bytes / record.vectors;
  const auto decode = [&](Index site, const char* bytes) {
    if (record.is_matrix) return decode_matrix(record.encoding, bytes, field, site, first_source);
    for (int i = 0; i < record.vectors; ++i) {
      decode_vector(record.encoding, bytes + i * vector_bytes, field, site, first_source + i);
    }
  };
  return read_sites(file, record.field->data.offset, record.stream.shared_like(field.geometry()),
                    decode);
}

/// A file cut between two records looks whole, so ours say how many vectors they have.
int count_stored_vectors(const ScidacFile& lime, const std::vector<VectorRecord>& records) {
  Index count = 0;
  for (const VectorRecord& record : records) count += record.vectors;
  if (count > most_vectors) throw InputError("it holds more than {} vectors", most_vectors);
  const std::string stated = xml_value(xml_value(lime.user_xml, "wilsoncg"), "vectors");
  if (!stated.empty() && parse_integer(stated, "<vectors>", 1) != count) {
    throw InputError("the file is truncated: it holds {} of its {} vectors", count, stated);
  }
  return static_cast<int>(count);
}

}  // namespace

QuarkField read_scidac_quarks(const InputFile& file, const Geometry& geometry, int spins,
                              bool ignore_checksum) {
  const ScidacFile lime(file);
  require_known_version(lime);
  if (lime.extents && *lime.extents != geometry.lattice()) {
    throw InputError("its lattice is {}, but the gauge field's is {}", to_string(*lime.extents),
                     to_string(geometry.lattice()));
  }
  std::vector<VectorRecord> records = vector_records(lime, geometry, spins);
  sort_propagator(records, spins);
  QuarkField field(geometry, spins, count_stored_vectors(lime, records));

  int source = 0;
  bool unchecked = false;
  for (const VectorRecord& record : records) {
    const Checksum computed = read_record(file, record, field, source);
    verify_checksum(file.path(), record.field->checksum, computed, ignore_checksum);
    unchecked = unchecked || !record.field->checksum;
    source += record.vectors;
  }
  if (unchecked) log::warning("'{}' has no checksum", file.path());
  if (!lime.extents) {
    log::warning("'{}' is not from a USQCD code: its shape and gamma basis are taken on trust",
                 file.path());
  }
  return field;
}

}  // namespace wcg::io
