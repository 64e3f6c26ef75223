#pragma once

#include <array>
#include <cstdint>

#include "lattice/geometry.h"
#include "lattice/link.h"
#include "lattice/random_stream.h"

namespace wcg {

/// The random numbers of one site, which do not depend on the thread that draws them.
/// shaders/gpu/random.glsl gives the same bits.
class SiteRandom {
 public:
  /// From Philox.
  SiteRandom(std::uint64_t seed, RandomUse use, Index site);
  /// Only the LCG needs `state`, which it advances by four numbers at a time.
  SiteRandom(const RandomStream& stream, Index site, std::uint32_t* state = nullptr);

  std::uint32_t bits();
  /// Uniform in (0, 1).
  double uniform();
  /// Gaussian with a mean squared modulus of 1.
  Complex gaussian();
  /// The same by Box and Muller's method, which rejects nothing, so a shader stays in step with it.
  Complex box_muller();
  /// Distributed by the Haar measure.
  Link su3();

 private:
  RandomStream stream_;
  Index site_;
  std::uint32_t* state_;
  std::uint32_t blocks_drawn_ = 0;
  FourWords block_{};
  std::size_t used_ = block_.size();
};

}  // namespace wcg
