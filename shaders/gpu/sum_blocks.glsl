// One level of the fragment stage's reduction: each texel becomes the sum of a block.
//   writes `block_sums`

#include "gpu/site_sums.glsl"

uniform ivec2 origin;

void kernel(ivec2 texel, int slice) {
  ivec2 corner = BLOCK * (texel - origin);
  real4 sum = real4(0);
  for (int y = 0; y < BLOCK.y; ++y) {
    real4 row = real4(0);
    for (int x = 0; x < BLOCK.x; ++x) row += addend(corner + ivec2(x, y));
    sum += row;
  }
  WRITE(block_sums, 0, sum);
}
