#include "io/quark_file.h"

#include "io/lime.h"
#include "io/milc.h"
#include "io/npy_quarks.h"
#include "io/output_rules.h"
#include "io/scidac_quarks.h"

namespace wcg::io {
namespace {

void write_vectors(const std::string& path, const QuarkField& field, const QuarkField* sources,
                   const Metadata& metadata, NpyLayout layout) {
  require_quark_file_name(path);
  AtomicFile file(path, field.geometry().ranks());
  if (lower_case(path).ends_with(".npy")) {
    write_npy_quarks(file, field, layout);
  } else {
    write_scidac_quarks(file, field, sources, metadata);
  }
  file.commit();
}

void require_finite(const QuarkField& field) {
  for (const Parity parity : both_parities) {
    const std::span<const Complex> values = field.half(parity).values();
    const auto is_bad = [&](Index i) -> Index {
      return std::isfinite(values[i].real()) && std::isfinite(values[i].imag()) ? 0 : 1;
    };
    if (field.geometry().ranks().any(parallel_sum(std::ssize(values), is_bad) > 0)) {
      throw InputError("some of its values are not finite (NaN or infinity)");
    }
  }
}

}  // namespace

void require_quark_file_name(const std::string& path) {
  require_fitting_extension(path, {"npy", "lime", "scidac", "ildg"},
                            "quark vectors are saved as .npy, or as SciDAC in .lime");
}

void write_quarks(const std::string& path, const QuarkField& field, const Metadata& metadata,
                  NpyLayout layout) {
  write_vectors(path, field, nullptr, metadata, layout);
}

void write_propagator(const std::string& path, const QuarkField& sources,
                      const QuarkField& solutions, const Metadata& metadata, NpyLayout layout) {
  if (sources.geometry() != solutions.geometry() || sources.type() != solutions.type() ||
      sources.sources() != sources.type().components()) {
    throw Error("a propagator needs a source and a solution for each spin and colour");
  }
  write_vectors(path, solutions, &sources, metadata, layout);
}

QuarkField read_quarks(const std::string& path, const Geometry& geometry, int spins,
                       bool ignore_checksum) {
  return read_input(path, geometry.ranks(), [&](const InputFile& file) {
    if (!is_npy(file) && !is_lime(file)) {
      throw InputError("{}: quark vectors must be SciDAC (LIME) or NumPy .npy",
                       is_milc_propagator(file) ? "it is a propagator in MILC's binary format"
                                                : "its format is unknown");
    }
    QuarkField field = is_npy(file) ? read_npy_quarks(file, geometry, spins)
                                    : read_scidac_quarks(file, geometry, spins, ignore_checksum);
    require_finite(field);
    return field;
  });
}

NpyLayout layout_of_quarks(const std::string& path, const Geometry& geometry, int spins) {
  return read_input(path, geometry.ranks(), [&](const InputFile& file) {
    return is_npy(file) ? npy_layout(file, geometry, spins) : NpyLayout::vectors;
  });
}

}  // namespace wcg::io
