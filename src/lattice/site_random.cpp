#include "lattice/site_random.h"

#include <Random123/philox.h>

#include <cmath>

namespace wcg {

SiteRandom::SiteRandom(std::uint64_t seed, RandomUse use, Index site)
    : key_{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)},
      counter_{static_cast<std::uint32_t>(site), static_cast<std::uint32_t>(site >> 32),
               static_cast<std::uint32_t>(use), 0} {}

std::uint32_t SiteRandom::bits() {
  if (used_ == block_.size()) {
    const auto words = r123::Philox4x32()({{counter_[0], counter_[1], counter_[2], counter_[3]++}},
                                          {{key_[0], key_[1]}});
    block_ = {words[0], words[1], words[2], words[3]};
    used_ = 0;
  }
  return block_[used_++];
}

double SiteRandom::uniform() { return (bits() + 0.5) * 0x1p-32; }

// Marsaglia's polar method, which spares the sine and cosine.
Complex SiteRandom::gaussian() {
  while (true) {
    const Complex point{2 * uniform() - 1, 2 * uniform() - 1};
    const double radius2 = std::norm(point);
    if (radius2 < 1) return point * std::sqrt(-std::log(radius2) / radius2);
  }
}

Link SiteRandom::su3() {
  Link u;
  for (int i = 0; i < 2 * colours; ++i) u[i] = gaussian();
  // The second pass removes the rounding that nearly parallel rows magnify.
  reunitarize(u);
  reunitarize(u);
  return u;
}

}  // namespace wcg
