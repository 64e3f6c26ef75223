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

/// The same, with a help that leaves out the generator that validate_chain() refuses.
inline void declare_chain_random_options(Options& options, RandomOptions& random) {
  declare_random_options(options, random);
  options.show_only("--rng", {name(Generator::philox), name(Generator::tea)});
}

}  // namespace wcg::cli
