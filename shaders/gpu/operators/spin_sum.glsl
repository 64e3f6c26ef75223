// The colour matrix a b^dagger of two quark vectors, summed over any spins.

#include "gpu/matrix.glsl"
#include "gpu/vector.glsl"

#if PLANES == 2
complex colour(Vector v, int c) { return c == 1 ? v.plane[0].zw : v.plane[c / 2].xy; }

complex spin_sum(Vector a, int i, Vector b, int j) {
  return times(colour(a, i), conjugate(colour(b, j)));
}
#else
complex spin_sum(Vector a, int i, Vector b, int j) {
  real4 upper = b.plane[2 * j], lower = b.plane[2 * j + 1];
  return complex(dot(a.plane[2 * i], upper) + dot(a.plane[2 * i + 1], lower),
                 dot(a.plane[2 * i], times_i(upper)) + dot(a.plane[2 * i + 1], times_i(lower)));
}
#endif

Matrix outer_product(Vector a, Vector b) {
  Matrix m;
  for (int i = 0; i < 9; ++i) m.e[i] = spin_sum(a, i / 3, b, i % 3);
  return m;
}
