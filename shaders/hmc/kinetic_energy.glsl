// The kinetic energy of a site's four links, and how many of them have more than a limit.
//   writes `addends`

#include "gauge/algebra.glsl"

uniform real limit;

void kernel(ivec2 texel, int slice) {
  real4 sums = real4(0);
  for (int mu = 0; mu < 4; ++mu) {
    Matrix p = load_algebra(momenta_here, texel, mu);
    real energy = overlap(p, p) / 2;
    sums.xy += complex(energy, energy <= limit ? 0 : 1);
  }
  WRITE_REALS(addends, 0, sums);
}
