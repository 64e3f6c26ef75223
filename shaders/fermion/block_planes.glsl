// A Hermitian 6x6 matrix, as gpu/operators/hermitian_blocks.glsl stores it. A pass writes a third
// of it in each slice, so a slice's chirality is slice / 3.

#include "gpu/planes.glsl"

// The block, and beside it six columns to work in.
#ifdef DOUBLE_MATH  // NVIDIA's compiler rounds doubles to floats in an array that it must index.
uvec4 elements[72];
complex element(int i, int j) { return from_bits(elements[12 * i + j]); }
void set_element(int i, int j, complex value) { elements[12 * i + j] = to_bits(value); }
#else
complex elements[72];
complex element(int i, int j) { return elements[12 * i + j]; }
void set_element(int i, int j, complex value) { elements[12 * i + j] = value; }
#endif

// The n-th pair of reals.
complex block_pair(int n) {
  if (n < 3) return complex(element(2 * n, 2 * n).x, element(2 * n + 1, 2 * n + 1).x);
  int row = n < 4 ? 1 : n < 6 ? 2 : n < 9 ? 3 : n < 13 ? 4 : 5;
  return element(row, n - 3 - row * (row - 1) / 2);
}

real4 block_plane(int p) { return real4(block_pair(2 * p), block_pair(2 * p + 1)); }

real4 plane_in_third(int third, int p) {
  return third == 0 ? block_plane(p) : third == 1 ? block_plane(3 + p) : block_plane(6 + p);
}

#define STORE_BLOCK(to, slice) for (int p = 0; p < 3; ++p) WRITE_REALS(to, p, plane_in_third(slice % 3, p))
