#include "core/log.h"
#include "io/lime_layout.h"
#include "io/quark_sites.h"
#include "io/scidac.h"
#include "io/scidac_quarks.h"
#include "io/xml.h"

namespace wcg::io {
namespace {

constexpr Index most_vectors = 65536;
constexpr const char* holds_links_instead = "it holds a gauge field, not quark vectors";

/// A record whose sites have been found to hold quark vectors of the wanted kind.
struct VectorRecord {
  const ScidacField* field;
  Encoding encoding;
  SiteStream stream;
  int vectors;
  /// Whether a site is a matrix of spin matrices, as in Chroma, instead of a list of vectors.
  bool is_matrix;
  bool states_size;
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

VectorRecord describe_record(const ScidacFile& lime, const ScidacField& field,
                             const Geometry& geometry, int spins) {
  if (!field.ildg_format.empty() && !is_quark_field(field)) throw InputError(holds_links_instead);
  const StatedLayout stated = stated_layout(lime, field);
  if (stated.extents.value_or(geometry.lattice()) != geometry.lattice()) {
    throw InputError("its lattice is {}, but the gauge field's is {}", to_string(*stated.extents),
                     to_string(geometry.lattice()));
  }
  const Index components = spins * colours;
  VectorRecord record{&field, {}, covered_sites(field, Geometry(geometry.lattice()))};
  record.states_size = stated.extents.has_value();
  const Index site_bytes = field.data.bytes / record.stream.sites;
  record.stream.site_bytes = site_bytes;
  // A record without a description is taken to hold one vector.
  const Index size = stated.size.value_or(components);
  const Index count = stated.count.value_or(1);
  record.encoding.precision = stated.precision.value_or(
      site_bytes == record.encoding.bytes(count * size) ? Precision::double_ : Precision::single);
  record.encoding.imaginary_first = stated.imaginary_first;
  if (size == colours * colours && count == dimensions) throw InputError(holds_links_instead);
  record.is_matrix = count == 1 && size == components * components;
  if (!record.is_matrix && size != components) {
    throw InputError("it holds {}, but this action needs {}", kind_of_vector(size),
                     kind_of_vector(components));
  }
  if (site_bytes != record.encoding.bytes(count * size) ||
      record.stream.bytes() != field.data.bytes) {
    throw InputError("its record of {} bytes does not hold {} on a {} lattice", field.data.bytes,
                     kind_of_vector(components), to_string(geometry.lattice()));
  }
  record.vectors = static_cast<int>(record.is_matrix ? components : count);
  return record;
}

/// Leaves out global data, and the sources that a propagator file keeps beside its solutions.
std::vector<VectorRecord> vector_records(const ScidacFile& lime, const Geometry& geometry,
                                         int spins) {
  const bool only_sources = std::ranges::all_of(lime.fields, [](const ScidacField& field) {
    return field.is_source && !field.etmc_format.empty();
  });
  std::vector<VectorRecord> records;
  for (const ScidacField& field : lime.fields) {
    if (is_global_data(field) || (field.is_source && !only_sources)) continue;
    records.push_back(describe_record(lime, field, geometry, spins));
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

void decode_matrix(const Encoding& encoding, const char* bytes, QuarkField& field, Index site,
                   int first_source) {
  const Site place = *field.geometry().find(site);
  const int components = field.type().components();
  for (int i = 0; i < components * components; ++i) {
    encoding.decode(bytes + encoding.bytes(i), {&matrix_element(field, place, i, first_source), 1});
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
  if (!records.front().states_size) {
    log::warning("'{}' states no size: its shape and gamma basis are taken on trust", file.path());
  }
  if (!records.front().field->etmc_format.empty()) {
    log::warning("'{}' is from tmLQCD, whose gamma basis differs; its spins are taken as they are",
                 file.path());
  }
  return field;
}

}  // namespace wcg::io
