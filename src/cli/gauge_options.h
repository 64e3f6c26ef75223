#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "cli/options.h"
#include "io/gauge_file.h"
#include "lattice/action.h"

namespace wcg::cli {

struct LoadedGauge {
  std::shared_ptr<const GaugeField> field;
  /// For people, such as "random SU(3) field, seed 1".
  std::string description;
  /// Before any tiling.
  Index sites;
  /// That which a file records.
  std::string action{};
  /// Where reading has measured it.
  std::optional<double> plaquette{};
};

/// The options that choose a gauge field.
struct GaugeOptions {
  /// "random", "unit" or a file.
  std::string gauge = "random";
  io::ReadOptions reading;
  std::uint64_t seed = 1;
  Extents default_lattice{16, 16, 16, 32};

  void declare(Options& options);
  /// All but --gauge, for commands that take their files as arguments.
  void declare_for_files(Options& options);
  /// Those but --seed.
  void declare_reading(Options& options);

  /// Gives the ranks' blocks the ghosts that these operators need; before geometry() and load().
  void make_room_for(const std::vector<Action>& actions);
  /// The same for a kernel that takes that many steps along one direction.
  void make_room_for(int steps) { reading.split.depth = std::max(reading.split.depth, steps); }

  bool is_file() const { return gauge != "random" && gauge != "unit"; }
  /// Reads no more than a file's header, so that memory can be checked first.
  Extents lattice() const;
  Geometry geometry() const { return reading.split.block_of(lattice()); }
  LoadedGauge load() const;
  /// The file, if there is one.
  Names inputs() const { return is_file() ? Names{gauge} : Names{}; }
};

}  // namespace wcg::cli
