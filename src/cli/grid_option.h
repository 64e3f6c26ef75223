#pragma once

#include "cli/options.h"
#include "lattice/split.h"

namespace wcg::cli {

/// --grid. It also makes `split` share lattices out among all ranks.
inline void declare_grid_option(Options& options, Split& split) {
  split.ranks = Communicator::world();
  options.value("--grid", "XxYxZxT", "MPI ranks per direction (default: the least surface)",
                [&split](const std::string& given) { split.grid = parse_grid(given); });
}

}  // namespace wcg::cli
