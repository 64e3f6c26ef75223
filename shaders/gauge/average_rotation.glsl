// X <- the integral of exp(-s X) G exp(s X) over s from 0 to 1, by its series. A slice is a direction.

#include "gauge/algebra.glsl"

uniform real terms;

void kernel(ivec2 texel, int mu) {
  Matrix x = load_algebra(exponents_here, texel, mu);
  Matrix g = load_algebra(derivative_here, texel, mu);
  Matrix sum = g;
  for (int n = int(terms); n > 1; --n) {
    // The commutator of two such matrices is twice the anti-Hermitian part of their product.
    sum = add_times(g, over(2 * one, n), algebra_part(times(sum, x)));
  }
  STORE_ALGEBRA(exponents, sum);
}
