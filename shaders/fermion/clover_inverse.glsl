// C^-1, or if `squared` (C^2 + twist^2)^-1, by Gauss-Jordan elimination with row pivoting.
//   reads `term_here`; writes `inverted`

#include "fermion/block_planes.glsl"

uniform real squared;
uniform real twist;
// 6. A uniform, so that the loops stay rolled.
uniform real rows;

complex stored_pair(ivec2 texel, int chirality, int n) {
  real4 plane = read_plane(term_here, texel, 9 * chirality + n / 2);
  return n % 2 == 0 ? plane.xy : plane.zw;
}

complex stored_element(ivec2 texel, int chirality, int i, int j) {
  int row = max(i, j);
  complex pair = stored_pair(texel, chirality, i == j ? i / 2 : 3 + row * (row - 1) / 2 + min(i, j));
  if (i == j) return complex(i % 2 == 0 ? pair.x : pair.y, 0);
  return i > j ? pair : conjugate(pair);
}

void kernel(ivec2 texel, int slice) {
  int size = int(rows);
  complex given[36];
  for (int n = 0; n < size * size; ++n) block[n] = stored_element(texel, slice / 3, n / 6, n % 6);
  for (int n = 0; n < size * size; ++n) {
    given[n] = squared != zero ? complex(n % 7 == 0 ? twist * twist : zero, 0) : block[n];
    for (int k = 0; k < size && squared != zero; ++k) {
      given[n] = add_times(given[n], block[n - n % 6 + k], block[6 * k + n % 6]);
    }
  }
  for (int n = 0; n < size * size; ++n) block[n] = complex(n % 7 == 0 ? one : zero, 0);

  // The row operations that take `given` to 1 take 1 to its inverse.
  for (int k = 0; k < size; ++k) {
    int best = k;
    for (int i = k + 1; i < size; ++i) {
      if (dot(given[6 * i + k], given[6 * i + k]) > dot(given[6 * best + k], given[6 * best + k])) best = i;
    }
    complex pivot = given[6 * best + k];
    complex shrink = conjugate(pivot) / dot(pivot, pivot);
    for (int j = 0; j < size; ++j) {
      real4 pivot_row = times(shrink, real4(given[6 * best + j], block[6 * best + j]));
      given[6 * best + j] = given[6 * k + j];
      block[6 * best + j] = block[6 * k + j];
      given[6 * k + j] = pivot_row.xy;
      block[6 * k + j] = pivot_row.zw;
    }
    for (int i = 0; i < size; ++i) {
      complex factor = i == k ? complex(0) : -given[6 * i + k];
      for (int j = 0; j < size; ++j) {
        given[6 * i + j] = add_times(given[6 * i + j], factor, given[6 * k + j]);
        block[6 * i + j] = add_times(block[6 * i + j], factor, block[6 * k + j]);
      }
    }
  }
  STORE_BLOCK(inverted, slice);
}
