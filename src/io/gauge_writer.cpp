#include "core/log.h"
#include "io/gauge_file.h"
#include "io/lime_gauge.h"
#include "io/milc.h"
#include "io/nersc.h"
#include "io/npy_gauge.h"
#include "io/openqcd.h"
#include "lattice/lattice_sums.h"

namespace wcg::io {
namespace {

/// Links that were once in single precision have third rows this far from the rebuilt ones.
constexpr double third_row_limit = 1e-5;

Encoding choose_encoding(GaugeFormat format, const WriteOptions& options) {
  Encoding encoding{options.precision.value_or(Precision::double_), std::endian::big};
  if (encoding.precision == Precision::half) {
    throw InputError("gauge files hold single or double precision, not half");
  }
  const bool fixed_double = format == GaugeFormat::openqcd || format == GaugeFormat::ddalphaamg;
  if (fixed_double) encoding = {Precision::double_, std::endian::little};
  if (format == GaugeFormat::milc) encoding = {Precision::single, std::endian::little};
  if (format == GaugeFormat::npy) encoding.order = std::endian::little;
  if (options.precision && *options.precision != encoding.precision) {
    throw InputError("the {} format holds only {} precision; nersc, ildg, scidac and npy hold both",
                     name(format), name(encoding.precision));
  }
  if (options.rows != colours && (options.rows != 2 || format != GaugeFormat::nersc)) {
    throw InputError("links are written with 3 rows, or with 2 in the nersc format only");
  }
  return encoding;
}

void require_two_rows_suffice(const GaugeField& field) {
  // A zero link has the third row that rebuilding gives it, but other programs would normalise it.
  const double defect = std::max(unitarity_defect(field), third_row_defect(field));
  if (defect <= third_row_limit) return;
  throw InputError(
      "two rows can stand only for SU(3) links, and these are off by {:.2g}; write all three rows",
      defect);
}

bool is_exact_in_single(const GaugeField& field) {
  const auto exact = [](const Complex& z) { return Complex(std::complex<float>(z)) == z; };
  return over_links(field.geometry()).all([&](Index i) {
    return std::ranges::all_of(field.links()[i], exact);
  });
}

void write_format(AtomicFile& file, const LinkLayout& layout, const GaugeField& field,
                  const std::string& action) {
  switch (layout.format) {
    case GaugeFormat::nersc:
      return write_nersc(file, layout, field, action);
    case GaugeFormat::ildg:
    case GaugeFormat::scidac:
      return write_lime_gauge(file, layout, field, action);
    case GaugeFormat::milc:
      return write_milc(file, layout, field);
    case GaugeFormat::openqcd:
    case GaugeFormat::ddalphaamg:
      return write_openqcd(file, layout, field);
    case GaugeFormat::npy:
      return write_npy_gauge(file, layout, field);
  }
}

}  // namespace

Precision written_precision(GaugeFormat format, const WriteOptions& options) {
  return choose_encoding(format, options).precision;
}

bool holds_gauge(const std::string& path, const GaugeField& field, GaugeFormat format,
                 const WriteOptions& options) {
  return holds_links(
      path, field,
      {format, field.geometry().lattice(), choose_encoding(format, options), options.rows});
}

Precision write_gauge(const std::string& path, const GaugeField& field, GaugeFormat format,
                      const WriteOptions& options) {
  const LinkLayout layout{format, field.geometry().lattice(), choose_encoding(format, options),
                          options.rows};
  if (layout.rows < colours) require_two_rows_suffice(field);
  AtomicFile file(path, field.geometry().ranks());
  write_format(file, layout, field, options.action);
  file.commit();
  if (!options.precision && layout.encoding.bits() < 64 && !is_exact_in_single(field)) {
    log::warning(
        "the {} format holds only 32 bits: the links in '{}' are rounded to single precision",
        name(format), path);
  }
  return layout.encoding.precision;
}

}  // namespace wcg::io
