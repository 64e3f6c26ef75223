#pragma once

#include "core/parallel.h"
#include "lattice/random_generators.h"

namespace wcg {

/// Keeps the numbers of different uses apart when they share a seed. Stored results depend on the
/// values, so new ones go at the end.
enum class RandomUse : std::uint32_t {
  links,
  noise,
  gauge_transformation,
  heat_bath,
  spin_start,
  spin_update,
  lcg_start,
  momenta,
  pseudofermions,
  accept_step,
  condensate,
  multigrid,
};

struct RandomOptions {
  Generator generator = Generator::philox;
  int tea_rounds = 8;
  std::uint64_t seed = 1;
};

/// With fewer, TEA can leave neighbouring sites correlated enough to change the physics.
inline constexpr int sound_tea_rounds = 8;

inline bool has_too_few_rounds(const RandomOptions& options) {
  return options.generator == Generator::tea && options.tea_rounds < sound_tea_rounds;
}

/// The random numbers of all sites for one step of one use. With Philox and TEA they are a function
/// of these alone, so that a run needs to remember only its step.
class RandomStream {
 public:
  /// `step` is below 2^40.
  RandomStream(const RandomOptions& options, RandomUse use, Index step = 0);

  const RandomOptions& options() const { return options_; }
  /// What a shader needs to know. For Philox, the key and the middle of the counter; for TEA, where
  /// the site's number and the counter start.
  const FourWords& words() const { return words_; }

  /// The block of that number at a site. The LCG ignores both, and advances `state` instead.
  FourWords block(Index site, std::uint32_t number, std::uint32_t* state) const;

 private:
  RandomOptions options_;
  FourWords words_;
};

/// Where a site's LCG starts. Neighbouring seeds would give neighbours correlated numbers for ever.
std::uint32_t first_lcg_state(std::uint64_t seed, Index site);

}  // namespace wcg
