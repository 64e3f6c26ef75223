#pragma once

#include <bit>
#include <optional>
#include <string>

#include "io/checksum.h"
#include "io/gauge_format.h"
#include "io/link_checks.h"
#include "io/link_layout.h"
#include "lattice/field.h"
#include "lattice/gauge_observables.h"
#include "lattice/split.h"

// Reads and writes gauge files; docs/file-formats.md has the formats and the checks. Errors are
// InputErrors that name the file, and warnings go to the log.
namespace wcg::io {

struct ReadOptions {
  /// The size of a file that states none. Any other file must have this size, unless `tile` is set.
  std::optional<Extents> lattice;
  /// Turns a wrong checksum or header plaquette into a warning.
  bool ignore_checksum = false;
  /// The caller will tile the field up to `lattice`.
  bool tile = false;
  /// A field to tile is read whole by every rank.
  Split split{};
  /// Leaves out the warnings of a missing checksum and of a boundary.
  bool quiet = false;
};

struct GaugeFile {
  GaugeField field;
  GaugeFormat format;
  Precision precision;
  std::endian byte_order;
  /// 2 if the third row was rebuilt.
  int rows;
  ChecksumState checksum;
  GaugeBoundary boundary;
  GaugeObservables observables;
  /// As in WriteOptions; empty if the file has none.
  std::string action{};
};

/// The size that read_gauge() will return. It reads only the header, except of an openQCD file
/// with unequal x and z extents, which DDalphaAMG's look-alike would store the other way round.
Extents read_gauge_extents(const std::string& path, const ReadOptions& options = {});

/// Tells the format from the content, and makes every check that the file allows.
GaugeFile read_gauge(const std::string& path, const ReadOptions& options = {});

/// Whether the file stores `field` in that layout, byte for byte and with a sound checksum.
bool holds_links(const std::string& path, const GaugeField& field, const LinkLayout& layout);

struct WriteOptions {
  /// By default double, except in the MILC format, which has only single.
  std::optional<Precision> precision;
  /// 2 leaves out the third row. Only NERSC can, and only for links in SU(3).
  int rows = colours;
  /// A line on the action that made the field. Only NERSC, ILDG and SciDAC have room for it.
  std::string action{};
};

/// Throws now what write_gauge() would throw for these options, whatever the field.
Precision written_precision(GaugeFormat format, const WriteOptions& options = {});

/// Whether the file already has the links that write_gauge() would give it, in that same form.
bool holds_gauge(const std::string& path, const GaugeField& field, GaugeFormat format,
                 const WriteOptions& options = {});

/// The file appears only once it is whole. Returns the precision that it has.
Precision write_gauge(const std::string& path, const GaugeField& field, GaugeFormat format,
                      const WriteOptions& options = {});

}  // namespace wcg::io
