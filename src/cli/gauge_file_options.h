#pragma once

#include "cli/grid_option.h"
#include "cli/options.h"
#include "io/gauge_file.h"

namespace wcg::cli {

/// The options of a command that reads gauge files as they are.
inline void declare_read_options(Options& options, io::ReadOptions& target) {
  options.value("--lattice", "XxYxZxT", "The size of a file that does not state its own",
                [&target](const std::string& given) { target.lattice = parse_extents(given); });
  options.flag("--ignore-checksum", target.ignore_checksum,
               "Read a file whose checksum is wrong, with a warning");
  declare_grid_option(options, target.split);
}

}  // namespace wcg::cli
