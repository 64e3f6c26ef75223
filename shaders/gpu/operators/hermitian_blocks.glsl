// A Hermitian 6x6 matrix for each chirality, in 9 planes each: the 6 real diagonal elements, then
// the 15 complex ones below the diagonal, row by row. Row 2c + s is spin s of colour c.

#include "gpu/site.glsl"
#include "gpu/vector.glsl"

// The n-th pair of reals of a block.
complex block_pair(real4 block[9], int n) { return n % 2 == 0 ? block[n / 2].xy : block[n / 2].zw; }

// On the source whose planes begin at `first`, which is odd for the lower spins.
void multiply_chirality(real4 block[9], int first, inout Vector v) {
  complex given[6];
  complex product[6];
  for (int c = 0; c < 3; ++c) {
    given[2 * c] = v.plane[first + 2 * c].xy;
    given[2 * c + 1] = v.plane[first + 2 * c].zw;
    product[2 * c] = block_pair(block, c).x * given[2 * c];
    product[2 * c + 1] = block_pair(block, c).y * given[2 * c + 1];
  }
  for (int i = 1; i < 6; ++i) {
    for (int j = 0; j < i; ++j) {
      complex element = block_pair(block, 3 + i * (i - 1) / 2 + j);
      product[i] = add_times(product[i], element, given[j]);
      product[j] = add_times(product[j], conjugate(element), given[i]);
    }
  }
  for (int c = 0; c < 3; ++c) v.plane[first + 2 * c] = real4(product[2 * c], product[2 * c + 1]);
}

Vector times_blocks(RealSampler blocks, ivec2 texel, Vector v) {
  for (int chirality = 0; chirality < 2; ++chirality) {
    real4 block[9];
    for (int p = 0; p < 9; ++p) block[p] = read_plane(blocks, texel, 9 * chirality + p);
    for (int first = chirality; first < PLANES; first += 6) multiply_chirality(block, first, v);
  }
  return v;
}

#ifdef HALF_LINKS  // The blocks are then in fixed point too.
uniform float clover_term_range;
uniform float odd_clover_term_range;
uniform float clover_inverse_range;
#define TIMES_BLOCKS(blocks, texel, v) times(blocks##_range, times_blocks(blocks, texel, v))
#else
#define TIMES_BLOCKS times_blocks
#endif

#ifdef HAS_CLOVER
Vector times_clover_term(ivec2 texel, Vector v) {
#ifdef WHOLE_LATTICE
  if (parity == 1) return TIMES_BLOCKS(odd_clover_term, texel, v);
#endif
  return TIMES_BLOCKS(clover_term, texel, v);
}
#endif
