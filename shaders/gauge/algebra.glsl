// Fields with an element of the algebra at each link, in single precision.

#include "gauge/su3.glsl"
#include "gpu/planes.glsl"

// The planes are scaled, not the matrix: in products of that, NVIDIA's compiler loses a sign.
Matrix load_algebra(sampler2DArray field, ivec2 texel, int mu, real factor) {
  return algebra_from_planes(factor * read_plane(field, texel, 2 * mu),
                             factor * read_plane(field, texel, 2 * mu + 1));
}

Matrix load_algebra(sampler2DArray field, ivec2 texel, int mu) {
  return algebra_from_planes(read_plane(field, texel, 2 * mu), read_plane(field, texel, 2 * mu + 1));
}

// In a pass whose slices are the directions.
#define STORE_ALGEBRA(to, x) for (int p = 0; p < 2; ++p) WRITE_FLOATS(to, p, algebra_plane(x, p))
