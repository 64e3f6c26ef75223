#include "lattice/site_random.h"

#include <cmath>
#include <numbers>

namespace wcg {

SiteRandom::SiteRandom(std::uint64_t seed, RandomUse use, Index site)
    : SiteRandom(RandomStream({.seed = seed}, use), site) {}

SiteRandom::SiteRandom(const RandomStream& stream, Index site, std::uint32_t* state)
    : stream_(stream), site_(site), state_(state) {}

std::uint32_t SiteRandom::bits() {
  if (used_ == block_.size()) {
    block_ = stream_.block(site_, blocks_drawn_++, state_);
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

Complex SiteRandom::box_muller() {
  const double radius = std::sqrt(-std::log(uniform()));
  return std::polar(radius, bits() * (0x1p-31 * std::numbers::pi));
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
