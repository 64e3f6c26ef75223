#include "cli/gauge_options.h"

#include "cli/grid_option.h"

namespace wcg::cli {

void GaugeOptions::declare(Options& options) {
  options.text("--gauge", "random|unit|FILE", gauge,
               "The gauge field; a file's format is told from its content (default: random)");
  declare_for_files(options);
}

void GaugeOptions::declare_for_files(Options& options) {
  declare_reading(options);
  options.integer("--seed", seed, 0, "Of random fields and noise sources (default: 1)",
                  std::numeric_limits<std::int64_t>::max());
}

void GaugeOptions::declare_reading(Options& options) {
  options.value("--lattice", "XxYxZxT",
                fmt::format("Even extents, such as 8^3x16 (default: a file's own, or else {})",
                            to_string(default_lattice)),
                [this](const std::string& given) { reading.lattice = parse_extents(given); });
  options.flag("--tile", reading.tile, "Repeat the file's field periodically up to --lattice");
  options.flag("--ignore-checksum", reading.ignore_checksum,
               "Read a file whose checksum is wrong, with a warning");
  declare_grid_option(options, reading.split);
}

void GaugeOptions::make_room_for(const std::vector<Action>& actions) {
  for (const Action& action : actions) make_room_for(action.reach());
}

Extents GaugeOptions::lattice() const {
  if (reading.tile && !(is_file() && reading.lattice)) {
    throw InputError("--tile needs a gauge file and the --lattice to fill with it");
  }
  if (!is_file()) return reading.lattice.value_or(default_lattice);
  const Extents own = io::read_gauge_extents(gauge, reading);
  return reading.tile ? *reading.lattice : own;
}

LoadedGauge GaugeOptions::load() const {
  const auto shared = [](GaugeField field) {
    return std::make_shared<GaugeField>(std::move(field));
  };
  if (gauge == "unit")
    return {shared(GaugeField::unit(geometry())), "unit field", geometry().lattice_volume()};
  if (gauge == "random") {
    return {shared(GaugeField::random(geometry(), seed)),
            fmt::format("random SU(3) field, seed {}", seed), geometry().lattice_volume()};
  }
  io::GaugeFile file = io::read_gauge(gauge, reading);
  const double plaquette = file.observables.plaquette.mean();
  const std::string description =
      fmt::format("{} ({}, {}, checksum {}, plaquette {:.6f})", gauge, name(file.format),
                  to_string(file.field.geometry().lattice()), name(file.checksum), plaquette);
  const Index sites = file.field.geometry().lattice_volume();
  if (!reading.tile)
    return {shared(std::move(file.field)), description, sites, file.action, plaquette};
  return {shared(file.field.tiled(geometry())), description + ", tiled", sites, file.action,
          plaquette};
}

}  // namespace wcg::cli
