// A Hermitian 6x6 matrix, as gpu/operators/hermitian_blocks.glsl stores it. A pass writes a third
// of it in each slice, so a slice's chirality is slice / 3.

#include "gpu/planes.glsl"

// Row by row.
complex block[36];

// The n-th pair of reals.
complex block_pair(int n) {
  if (n < 3) return complex(block[14 * n].x, block[14 * n + 7].x);
  int row = n < 4 ? 1 : n < 6 ? 2 : n < 9 ? 3 : n < 13 ? 4 : 5;
  return block[6 * row + n - 3 - row * (row - 1) / 2];
}

real4 block_plane(int p) { return real4(block_pair(2 * p), block_pair(2 * p + 1)); }

real4 plane_in_third(int third, int p) {
  return third == 0 ? block_plane(p) : third == 1 ? block_plane(3 + p) : block_plane(6 + p);
}

#define STORE_BLOCK(to, slice) for (int p = 0; p < 3; ++p) WRITE_REALS(to, p, plane_in_third(slice % 3, p))
