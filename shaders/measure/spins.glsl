// Reads Wilson vectors with their spins exchanged, as a product of gamma matrices does.

#include "gpu/planes.glsl"

// Plane p of a source, in which spin s is replaced by s ^ flip.
real4 flipped_plane(RealSampler field, ivec2 texel, int source, int p, int flip) {
  real4 pair = read_plane(field, texel, 6 * source + (p ^ (flip >> 1)));
  return (flip & 1) == 0 ? pair : pair.zwxy;
}
