#pragma once

#include <array>
#include <cstdint>

#include "lattice/geometry.h"
#include "lattice/link.h"

namespace wcg {

/// Keeps the numbers of different uses apart when they share a seed. Stored results depend on the
/// values, so new ones go at the end.
enum class RandomUse : std::uint32_t { links, noise, gauge_transformation };

/// The random numbers of one site: Philox4x32-10 keyed by the seed and counted from the site's
/// number, so that they do not depend on which thread draws them.
class SiteRandom {
 public:
  SiteRandom(std::uint64_t seed, RandomUse use, Index site);

  std::uint32_t bits();
  /// Uniform in (0, 1).
  double uniform();
  /// Gaussian with a mean squared modulus of 1.
  Complex gaussian();
  /// Distributed by the Haar measure.
  Link su3();

 private:
  std::array<std::uint32_t, 2> key_;
  std::array<std::uint32_t, 4> counter_;
  std::array<std::uint32_t, 4> block_{};
  std::size_t used_ = block_.size();
};

}  // namespace wcg
