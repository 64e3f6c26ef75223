// A momentum is an element of the algebra, in single precision.

#include "gpu/planes.glsl"
#include "update/su3.glsl"

Matrix load_momentum(sampler2DArray field, ivec2 texel, int mu) {
  return algebra_from_planes(read_plane(field, texel, 2 * mu), read_plane(field, texel, 2 * mu + 1));
}

// In a pass whose slices are the directions.
#define STORE_MOMENTUM(to, x) for (int p = 0; p < 2; ++p) WRITE_FLOATS(to, p, algebra_plane(x, p))
