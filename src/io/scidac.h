#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/encoding.h"
#include "io/lime.h"
#include "lattice/geometry.h"

// The records that the QIO library wraps around a lattice field of any kind, gauge or quark.
namespace wcg::io {

inline constexpr std::string_view scidac_data_type = "scidac-binary-data";
inline constexpr std::string_view ildg_data_type = "ildg-binary-data";

/// The four integers of an element such as <dims>, none of them below `least`.
Coordinates scidac_coordinates(std::string_view xml, std::string_view tag, int least);

/// A record of binary data, and what the records around it say. Absent texts are empty.
struct ScidacField {
  LimeRecord data;
  /// QIO's account of the data: datatype, precision, colors, spins, typesize and datacount.
  std::string description;
  /// What the writing program chose to say.
  std::string user_xml;
  std::optional<Checksum> checksum;

  std::optional<Precision> precision() const;
};

/// A LIME file as SciDAC sees it. Any of the SciDAC records may be missing.
struct ScidacFile {
  explicit ScidacFile(const InputFile& file);

  std::vector<LimeRecord> records;
  std::optional<Extents> extents;
  std::string user_xml;
  std::vector<ScidacField> fields;
};

/// What each site of a field holds: `count` objects of `size` complex numbers.
struct ScidacDatatype {
  /// Such as QDP_D3_ColorMatrix.
  std::string name;
  Encoding encoding;
  /// 0 if the objects have no spin.
  int spins;
  int size;
  int count;
};

// A file is one call of write_scidac_head(), then a description and data for each field.
void write_scidac_head(AtomicFile& file, const Extents& extents, std::string_view user_xml);
void write_scidac_description(AtomicFile& file, const ScidacDatatype& datatype,
                              std::string_view user_xml);
/// Writes the checksum as well.
void write_scidac_data(AtomicFile& file, std::string_view type, const SiteStream& stream,
                       const SiteEncoder& encode);

}  // namespace wcg::io
