// A polynomial in the step T along the fifth dimension, which takes the upper spins from one
// neighbouring slice and the lower spins from the other.
//   reads vectors(), whose LS slices lie SLICE_STRIDE apart

#include "gpu/vector_storage.glsl"

#define HAS_STENCIL

uniform real coefficients[POWERS];
// Of a step around the end of the fifth dimension.
uniform real wall_factor;
// -1 for T, 1 for its adjoint.
uniform int upper_step;

// Adds the upper (0) or the lower (1) spins from `steps` away. The other planes are never fetched.
void add_spins(inout Vector sum, int lower, real coefficient, ivec2 texel, int source, int steps) {
  int s = source / SLICE_STRIDE % LS;
  int from = (s + steps + LS) % LS;
  Scaled v = vectors(texel, source + (from - s) * SLICE_STRIDE);
  real weight = coefficient * v.scale * (from == s + steps ? one : wall_factor);
  for (int c = 0; c < 3; ++c) sum.plane[2 * c + lower] += weight * v.value.plane[2 * c + lower];
}

Vector stencil(ivec2 texel, int source) {
  Vector sum = zero_vector();
  for (int k = 0; k < POWERS; ++k) {
    add_spins(sum, 0, coefficients[k], texel, source, k * upper_step);
    add_spins(sum, 1, coefficients[k], texel, source, -k * upper_step);
  }
  return sum;
}
