// Writes zeros to the links, or under ALGEBRA to the algebra.

#include "gpu/planes.glsl"

#ifdef ALGEBRA
const int planes = 2;
#else
const int planes = 5;
#endif

void kernel(ivec2 texel, int slice) {
  for (int p = 0; p < planes; ++p) WRITE_FLOATS(cleared, p, vec4(0));
}
