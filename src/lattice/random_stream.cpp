#include "lattice/random_stream.h"

namespace wcg {
namespace {

std::uint32_t low_word(std::uint64_t number) { return static_cast<std::uint32_t>(number); }

FourWords philox_block(const FourWords& words, Index site, std::uint32_t number) {
  return philox({low_word(site), words[2] | low_word(site >> 32), words[3], number},
                {words[0], words[1]});
}

}  // namespace

// Philox's counter holds 48 bits of the site, 40 of the step, 8 of the use and 32 of the block.
RandomStream::RandomStream(const RandomOptions& options, RandomUse use, Index step)
    : options_(options),
      words_{low_word(options.seed), low_word(options.seed >> 32), low_word(step >> 24 << 16),
             low_word(step << 8) | static_cast<std::uint32_t>(use)} {
  // TEA's 64 bits have no room for all that, so each step starts at a random place among them.
  if (options.generator == Generator::tea) words_ = philox_block(words_, 0, 0);
}

FourWords RandomStream::block(Index site, std::uint32_t number, std::uint32_t* state) const {
  if (options_.generator == Generator::philox) return philox_block(words_, site, number);
  if (options_.generator == Generator::tea) {
    const auto hash = [&](std::uint32_t counter) {
      return tea({words_[0] + low_word(site), words_[1] + counter}, tea_key, options_.tea_rounds);
    };
    const TwoWords first = hash(2 * number);
    const TwoWords second = hash(2 * number + 1);
    return {first[0], first[1], second[0], second[1]};
  }
  FourWords block;
  for (std::uint32_t& word : block) word = *state = lcg(*state);
  return block;
}

std::uint32_t first_lcg_state(std::uint64_t seed, Index site) {
  return philox_block(RandomStream({.seed = seed}, RandomUse::lcg_start).words(), site, 0)[0];
}

}  // namespace wcg
