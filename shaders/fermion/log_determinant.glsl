// The sum of log |det| over a site's two Hermitian blocks, by elimination.
//   reads `blocks_here`; writes `addends`

#include "gpu/planes.glsl"

// Of the diagonal.
uniform real shift;

// GLSL has no logarithm of doubles. With x = 2^exponent m, log m is 2 artanh z.
real log_of(real x) {
#ifdef DOUBLE_MATH
  uvec2 bits = unpackDouble2x32(x);
  real m = packDouble2x32(uvec2(bits.x, bits.y & 0xFFFFFu | 0x3FF00000u));
  real z = over(m - 1, m + 1);
  real series = zero;
  for (int n = 33; n > 0; n -= 2) series = over(one, real(n)) + series * (z * z);
  return 0.69314718055994531lf * (int(bits.y >> 20) - 1023) + 2 * z * series;
#else
  return log(x);
#endif
}

// Where an element below the diagonal lies, as in gpu/operators/hermitian_blocks.glsl.
#define BELOW(i, j) pairs[3 + (i) * ((i) - 1) / 2 + (j)]
#define DIAGONAL(i) pairs[(i) / 2][(i) % 2]

real determinant_of(ivec2 texel, int chirality) {
  complex pairs[18];
  for (int p = 0; p < 9; ++p) {
    real4 plane = read_plane(blocks_here, texel, 9 * chirality + p);
    pairs[2 * p] = plane.xy;
    pairs[2 * p + 1] = plane.zw;
  }
  for (int n = 0; n < 3; ++n) pairs[n] += shift;
  real product = one;
  for (int k = 0; k < 6; ++k) {
    product *= DIAGONAL(k);
    for (int i = k + 1; i < 6; ++i) {
      complex ratio = over(BELOW(i, k), DIAGONAL(k));
      DIAGONAL(i) -= dot(ratio, BELOW(i, k));
      for (int j = k + 1; j < i; ++j) BELOW(i, j) -= times(ratio, conjugate(BELOW(j, k)));
    }
  }
  return product;
}

void kernel(ivec2 texel, int slice) {
  WRITE_REALS(addends, 0, real4(log_of(abs(determinant_of(texel, 0) * determinant_of(texel, 1))), 0, 0, 0));
}
