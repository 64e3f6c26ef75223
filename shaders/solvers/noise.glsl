// A quark vector of COMPONENTS Gaussian numbers.
//   writes `noise`

#include "gpu/planes.glsl"
#include "gpu/gaussian.glsl"

void kernel(ivec2 texel, int slice) {
  Random random = random_at(texel);
  for (int p = 0; 2 * p < COMPONENTS; ++p) {
    real4 pair = real4(gaussian_pair(random));
    if (2 * p + 1 == COMPONENTS) pair.zw = complex(0);
    WRITE_REALS(noise, p, pair);
  }
}
