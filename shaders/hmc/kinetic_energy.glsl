// The kinetic energy of a site's four links.
//   writes `addends`

#include "gauge/algebra.glsl"

void kernel(ivec2 texel, int slice) {
  real4 sums = real4(0);
  for (int mu = 0; mu < 4; ++mu) {
    Matrix p = load_algebra(momenta_here, texel, mu);
    sums.x += overlap(p, p) / 2;
  }
  WRITE_REALS(addends, 0, sums);
}
