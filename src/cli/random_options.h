#pragma once

#include "cli/options.h"
#include "lattice/random_stream.h"

namespace wcg::cli {

/// --rng, --tea-rounds and --seed
inline void declare_random_options(Options& options, RandomOptions& random) {
  options.choice("--rng", random.generator, "The random-number generator (default: philox)");
  options.integer("--tea-rounds", random.tea_rounds, 1,
                  fmt::format("Of --rng tea (default: {})", random.tea_rounds), 64);
  options.integer("--seed", random.seed, 0, "Of all random numbers (default: 1)",
                  std::numeric_limits<std::int64_t>::max());
}

}  // namespace wcg::cli
