#pragma once

#include <cstdint>

namespace wcg {

/// Folds `word` into `state` by SplitMix64's output function, where each bit affects all others.
/// Checkpoints depend on its values.
constexpr std::uint64_t absorb_word(std::uint64_t state, std::uint64_t word) {
  std::uint64_t x = (state ^ word) + 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace wcg
