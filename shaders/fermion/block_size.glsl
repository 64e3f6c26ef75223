// The 32nd powers of the numbers in a site's two blocks.
//   reads `blocks_here`; writes `addends`

#include "gpu/planes.glsl"

void kernel(ivec2 texel, int slice) {
  real sum = zero;
  for (int p = 0; p < 18; ++p) {
    real4 power = read_plane(blocks_here, texel, p);
    for (int n = 0; n < 4; ++n) power *= power;
    sum += dot(power, power);
  }
  WRITE_REALS(addends, 0, real4(sum, 0, 0, 0));
}
