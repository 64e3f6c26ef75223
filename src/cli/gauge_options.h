#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "cli/options.h"
#include "io/gauge_file.h"

namespace wcg::cli {

struct LoadedGauge {
  std::shared_ptr<const GaugeField> field;
  /// For people, such as "random SU(3) field, seed 1".
  std::string description;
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

  bool is_file() const { return gauge != "random" && gauge != "unit"; }
  /// Reads no more than a file's header, so that memory can be checked first.
  Geometry geometry() const;
  LoadedGauge load() const;
};

}  // namespace wcg::cli
