#include "lattice/random_generators.h"

#include <Random123/philox.h>

namespace wcg {

FourWords philox(const FourWords& counter, const TwoWords& key) {
  const auto words =
      r123::Philox4x32()({{counter[0], counter[1], counter[2], counter[3]}}, {{key[0], key[1]}});
  return {words[0], words[1], words[2], words[3]};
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
