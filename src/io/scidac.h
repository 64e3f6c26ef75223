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
inline constexpr std::string_view gpt_data_type = "gpt-binary-data";
inline constexpr std::string_view ildg_format_type = "ildg-format";
inline constexpr std::array<std::string_view, dimensions> ildg_extent_tags{"lx", "ly", "lz", "lt"};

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
  /// What other programs say in place of the description: ILDG, Grid, GPT and tmLQCD.
  std::string ildg_format;
  std::string grid_format;
  std::string gpt_format;
  std::string etmc_format;
  /// Whether it is the source of a propagator's solution.
  bool is_source = false;
};

/// A LIME file as SciDAC sees it. Any of the SciDAC records may be missing.
struct ScidacFile {
  explicit ScidacFile(const InputFile& file);

  /// The first record of a type, or nothing.
  std::string text_record(const InputFile& file, std::string_view type) const;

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
