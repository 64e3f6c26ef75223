#include <atomic>
#include <cstring>

#include "core/log.h"
#include "io/gauge_file.h"
#include "io/lime.h"
#include "io/lime_gauge.h"
#include "io/milc.h"
#include "io/nersc.h"
#include "io/npy_gauge.h"
#include "io/openqcd.h"

namespace wcg::io {
namespace {

[[noreturn]] void refuse_unknown_format(const InputFile& file) {
  const std::string start = file.head(64);
  for (const std::string_view magic : {"\x1f\x8b", "BZh", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd"}) {
    if (start.starts_with(magic)) throw InputError("the file is compressed; unpack it first");
  }
  if (start.starts_with("version https://git-lfs")) {
    throw InputError("it is only a Git LFS pointer; fetch its content with git lfs pull");
  }
  if (is_old_milc(file)) {
    throw InputError(
        "it is an old MILC file (magic number 59354), and only those of version 5 can be read");
  }
  if (is_milc_propagator(file)) {
    throw InputError("it is a MILC propagator (magic number 12781), not a gauge field");
  }
  throw InputError(
      "its format is unknown: its {} bytes do not start as a NERSC, ILDG, SciDAC, MILC, openQCD or "
      "NumPy gauge file does",
      file.size());
}

GaugeHeader read_gauge_header(const InputFile& file, const ReadOptions& options) {
  if (is_lime(file)) return read_lime_gauge_header(file, options);
  if (is_milc(file)) return read_milc_header(file);
  if (is_nersc(file)) return read_nersc_header(file);
  if (is_npy(file)) return read_npy_gauge_header(file);
  if (is_openqcd(file)) return read_openqcd_header(file);
  refuse_unknown_format(file);
}

bool may_swap_extents(const GaugeHeader& header) {
  return header.layout.format == GaugeFormat::openqcd &&
         as_ddalphaamg(header).layout.extents != header.layout.extents;
}

void require_lattice(const Extents& extents, const ReadOptions& options) {
  if (!options.lattice || options.tile || *options.lattice == extents) return;
  throw InputError(
      "its lattice is {}, but `lattice` says {}; leave out `lattice` to use the file's",
      to_string(extents), to_string(*options.lattice));
}

/// Copies in time would put the boundary inside the lattice.
void require_tileable(GaugeBoundary boundary, const Extents& extents, const ReadOptions& options) {
  if (!options.tile || !options.lattice || boundary == GaugeBoundary::periodic) return;
  if ((*options.lattice)[time_direction] == extents[time_direction]) return;
  throw InputError(
      "`tile` cannot repeat it in time, since its boundary is {}; keep T = {} in `lattice`",
      name(boundary), extents[time_direction]);
}

/// Only one reading of a header that may swap its extents is right, and the grid may fit only that.
GaugeField empty_field(const Extents& extents, const ReadOptions& options) {
  Split split = options.tile ? Split{} : options.split;
  if (split.grid && !divides_evenly(*split.grid, extents)) split.grid.reset();
  std::optional<GaugeField> field;
  const Geometry geometry = split.block_of(extents);
  split.ranks.together([&] { field.emplace(geometry); });
  return std::move(*field);
}

Checksum read_field(const InputFile& file, const GaugeHeader& header, GaugeField& field) {
  if (header.layout.format != GaugeFormat::npy) {
    return read_links(file, header.offset, header.layout, field);
  }
  read_npy_links(file, field);
  return {};
}

/// The links of a file under one reading of its header, not yet checked.
struct Reading {
  Reading(const InputFile& file, GaugeHeader its_header, const ReadOptions& options)
      : header(std::move(its_header)),
        field(empty_field(header.layout.extents, options)),
        checksum(read_field(file, header, field)),
        observables(gauge_observables(field)) {}

  double plaquette_error() const {
    return std::abs(observables.plaquette.mean() - header.plaquette->value);
  }

  GaugeHeader header;
  GaugeField field;
  Checksum checksum;
  GaugeObservables observables;
};

/// An openQCD header may be DDalphaAMG's: the link order that comes closer to its plaquette wins.
/// Only one field is in memory at a time.
Reading best_reading(const InputFile& file, const GaugeHeader& header, const ReadOptions& options) {
  std::optional<Reading> reading(std::in_place, file, header, options);
  if (header.layout.format == GaugeFormat::openqcd) {
    const double error = reading->plaquette_error();
    if (error > header.plaquette->tolerance) {
      reading.emplace(file, as_ddalphaamg(header), options);
      if (reading->plaquette_error() >= error) reading.emplace(file, header, options);
    }
  }
  return std::move(*reading);
}

/// Returns false if a binding claim is wrong and the options say to go on.
bool check_claim(const InputFile& file, std::string_view what, const std::optional<Claim>& claim,
                 double measured, const ReadOptions& options) {
  if (!claim || claim->agrees(measured)) return true;
  const std::string finding = fmt::format("the {} in its header is {}, but its links give {}", what,
                                          claim->value, measured);
  if (claim->binding) {
    report_damage(file.path(), finding, options.ignore_checksum);
  } else {
    log::warning("'{}': {}", file.path(), finding);
  }
  return !claim->binding;
}

GaugeBoundary check_links_of(const Reading& reading) {
  try {
    return check_links(reading.field, reading.observables.unitarity_defect);
  } catch (const InputError& error) {
    if (!reading.header.size_from_user) throw;
    throw InputError("{}. Or `lattice` is wrong for this file, which states no size", error.what());
  }
}

void warn_about(const std::string& path, const GaugeFile& gauge, const GaugeHeader& header) {
  if (gauge.checksum == ChecksumState::absent) {
    log::warning("'{}' has no checksum, so only its unitarity{} could be checked", path,
                 header.plaquette ? " and plaquette" : "");
  }
  if (gauge.boundary == GaugeBoundary::open) {
    log::warning("'{}' has open boundaries: the time links that leave its last slice are zero",
                 path);
  }
  if (gauge.boundary == GaugeBoundary::schroedinger) {
    log::warning("'{}' has a Schroedinger functional boundary: links at t = 0 are not unitary",
                 path);
  }
}

/// It goes on into reports and other headers, whatever the file held.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~' || c == '<' || c == '&'; }, '?');
  return text.substr(0, 4000);
}

GaugeFile read_and_check(const InputFile& file, const ReadOptions& options) {
  const GaugeHeader first_header = read_gauge_header(file, options);
  if (!may_swap_extents(first_header)) require_lattice(first_header.layout.extents, options);
  Reading reading = best_reading(file, first_header, options);
  const GaugeHeader& header = reading.header;
  const GaugeObservables& measured = reading.observables;
  require_lattice(header.layout.extents, options);
  // This refuses a grid that empty_field() had to put aside.
  if (!options.tile) options.split.block_of(header.layout.extents);

  ChecksumState checksum =
      verify_checksum(file.path(), header.checksum, reading.checksum, options.ignore_checksum);
  const GaugeBoundary boundary = check_links_of(reading);
  require_tileable(boundary, header.layout.extents, options);
  const bool plaquette_holds =
      check_claim(file, "plaquette", header.plaquette, measured.plaquette.mean(), options);
  if (!plaquette_holds && checksum == ChecksumState::absent) checksum = ChecksumState::ignored;
  check_claim(file, "link trace", header.link_trace, measured.link_trace, options);

  GaugeFile gauge{.field = std::move(reading.field),
                  .format = header.layout.format,
                  .precision = header.layout.encoding.precision,
                  .byte_order = header.layout.encoding.order,
                  .rows = header.layout.rows,
                  .checksum = checksum,
                  .boundary = boundary,
                  .observables = measured,
                  .action = printable(header.action)};
  if (!options.quiet) warn_about(file.path(), gauge, header);
  return gauge;
}

}  // namespace

Extents read_gauge_extents(const std::string& path, const ReadOptions& options) {
  return read_input(path, options.split.ranks, [&](const InputFile& file) {
    GaugeHeader header = read_gauge_header(file, options);
    if (may_swap_extents(header)) header = best_reading(file, header, options).header;
    require_lattice(header.layout.extents, options);
    return Geometry(header.layout.extents).extents();
  });
}

GaugeFile read_gauge(const std::string& path, const ReadOptions& options) {
  return read_input(path, options.split.ranks,
                    [&](const InputFile& file) { return read_and_check(file, options); });
}

bool holds_links(const std::string& path, const GaugeField& field, const LinkLayout& layout) {
  const Communicator& ranks = field.geometry().ranks();
  const auto compare = [&](const InputFile& file) {
    GaugeHeader header = read_gauge_header(file, {});
    if (header.layout.format == GaugeFormat::openqcd && layout.format == GaugeFormat::ddalphaamg) {
      header = as_ddalphaamg(header);
    }
    if (header.layout != layout || (is_npy(file) && !NpyArray(file).is_plain())) return false;
    const SiteEncoder encode = link_encoder(layout, field);
    std::atomic<bool> same = true;
    const Checksum sum = read_sites(file, header.offset, layout.stream(field.geometry()),
                                    [&](Index position, const char* bytes) {
                                      std::array<char, GaugeField::bytes_per_site> own;
                                      encode(position, own.data());
                                      if (std::memcmp(own.data(), bytes, layout.site_bytes()) != 0)
                                        same = false;
                                    });
    return ranks.all(same) && header.checksum.value_or(sum) == sum;
  };
  try {
    return read_input(path, ranks, compare);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace wcg::io
