// Copies the PLANES planes of each slice, in the same precision or into another.
//   reads `original`; writes `copy`

#include "gpu/planes.glsl"

// From the range of one fixed-point storage to that of the other.
uniform real shrink;

void kernel(ivec2 texel, int slice) {
  real4 values[PLANES];
  for (int p = 0; p < PLANES; ++p) values[p] = read_plane(original, texel, slice * PLANES + p);
  for (int p = 0; p < PLANES; ++p) WRITE_COPY(copy, p, shrink * values[p]);
}
