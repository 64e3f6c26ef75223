#include "lattice/random_generators.h"

namespace wcg {

FourWords philox(const FourWords& counter, const TwoWords& key) {
  FourWords words = counter;
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t p = std::uint64_t{0xD2511F53} * words[0];
    const std::uint64_t q = std::uint64_t{0xCD9E8D57} * words[2];
    words = {static_cast<std::uint32_t>(q >> 32) ^ words[1] ^ (key[0] + round * 0x9E3779B9),
             static_cast<std::uint32_t>(q),
             static_cast<std::uint32_t>(p >> 32) ^ words[3] ^ (key[1] + round * 0xBB67AE85),
             static_cast<std::uint32_t>(p)};
  }
  return words;
}

TwoWords tea(TwoWords block, const FourWords& key, int rounds) {
  constexpr std::uint32_t delta = 0x9E3779B9;
  auto& [a, b] = block;
  std::uint32_t sum = 0;
  for (int round = 0; round < rounds; ++round) {
    sum += delta;
    a += ((b << 4) + key[0]) ^ (b + sum) ^ ((b >> 5) + key[1]);
    b += ((a << 4) + key[2]) ^ (a + sum) ^ ((a >> 5) + key[3]);
  }
  return block;
}

}  // namespace wcg
