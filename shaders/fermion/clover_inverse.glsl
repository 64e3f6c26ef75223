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
  for (int n = 0; n < size * size; ++n) set_element(n / 6, n % 6, stored_element(texel, slice / 3, n / 6, n % 6));
  for (int n = 0; n < size * size; ++n) {
    int i = n / 6, j = n % 6;
    complex given = squared != zero ? complex(i == j ? twist * twist : zero, 0) : element(i, j);
    for (int k = 0; k < size && squared != zero; ++k) given = add_times(given, element(i, k), element(k, j));
    set_element(i, 6 + j, given);
  }
  for (int n = 0; n < size * size; ++n) set_element(n / 6, n % 6, complex(n % 7 == 0 ? one : zero, 0));

  // The row operations that take the right half to 1 take 1 to its inverse.
  for (int k = 0; k < size; ++k) {
    int best = k;
    complex pivot = element(k, 6 + k);
    for (int i = k + 1; i < size; ++i) {
      complex other = element(i, 6 + k);
      if (dot(other, other) <= dot(pivot, pivot)) continue;
      best = i;
      pivot = other;
    }
    complex shrink = over(conjugate(pivot), dot(pivot, pivot));
    for (int j = 0; j < 2 * size; ++j) {
      complex scaled = times(shrink, element(best, j));
      set_element(best, j, element(k, j));
      set_element(k, j, scaled);
    }
    for (int i = 0; i < size; ++i) {
      complex factor = i == k ? complex(0) : -element(i, 6 + k);
      for (int j = 0; j < 2 * size; ++j) set_element(i, j, add_times(element(i, j), factor, element(k, j)));
    }
  }
  STORE_BLOCK(inverted, slice);
}
