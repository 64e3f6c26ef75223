// turned = g5 original. The odd planes hold the lower spins.

#include "gpu/planes.glsl"

void kernel(ivec2 texel, int slice) {
  for (int p = 0; p < PLANES; ++p) WRITE_REALS(turned, p, (p % 2 == 0 ? one : -one) * read_plane(original_here, texel, p));
}
