// Fills a folder for each fuzzer, under the current one, with the project's own output.

#include <filesystem>

#include "io/gauge_file.h"
#include "io/quark_file.h"

namespace wcg::io {
namespace {

std::string seed_path(const std::string& fuzzer, const std::string& name) {
  std::filesystem::create_directory(fuzzer);
  return fuzzer + '/' + name;
}

void write_gauge_seeds(const GaugeField& field) {
  const auto write = [&](const char* fuzzer, GaugeFormat format, const WriteOptions& options) {
    const std::string file =
        fmt::format("{}-{}-{}", name(format), to_string(field.geometry().extents()),
                    options.precision ? "compact" : "full");
    write_gauge(seed_path(fuzzer, file), field, format, options);
  };
  write("nersc", GaugeFormat::nersc, {});
  write("nersc", GaugeFormat::nersc, {Precision::single, 2});
  write("lime", GaugeFormat::ildg, {});
  write("lime", GaugeFormat::ildg, {Precision::single});
  write("lime", GaugeFormat::scidac, {Precision::single});
  write("milc", GaugeFormat::milc, {Precision::single});
  write("npy_gauge", GaugeFormat::npy, {});
  write("openqcd", GaugeFormat::openqcd, {});
  write("openqcd", GaugeFormat::ddalphaamg, {});
}

void write_quark_seeds(const Geometry& geometry) {
  const QuarkField wilson(geometry, 4);
  const QuarkField staggered(geometry, 1, colours);
  for (const std::string fuzzer : {"quarks", "npy"}) {
    write_quarks(seed_path(fuzzer, "solution." + fuzzer), wilson, {{"kappa", "0.13"}});
    write_propagator(seed_path(fuzzer, "propagator." + fuzzer), staggered, staggered, {});
  }
}

}  // namespace
}  // namespace wcg::io

int main() {
  using namespace wcg;
  io::write_gauge_seeds(GaugeField::random(Geometry({2, 2, 2, 2}), 1));
  io::write_gauge_seeds(GaugeField::unit(Geometry({4, 2, 2, 2})));
  io::write_quark_seeds(Geometry({2, 2, 2, 2}));
}
