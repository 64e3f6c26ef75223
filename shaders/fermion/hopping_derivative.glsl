// Adds to `sum` the derivative of factor Re(near^dagger H far) by the links that leave these sites,
// where H is the hopping term, or for a `dagger` of -1 its adjoint. A slice is a direction.

uniform int near_here_slice;
uniform int far_there_slice;
#define neighbours(texel, source) load(far_there, texel, far_there_slice)

#include "gauge/algebra.glsl"

#if PLANES == 2

#include "gpu/operators/staggered_hopping.glsl"

void add_forward_hop(inout Vector sum, Site site, int mu) {
  add_hop(sum, phase(site, mu), hop_from(site, 0, mu, 1));
}

complex colour(Vector v, int c) { return c == 1 ? v.plane[0].zw : v.plane[c / 2].xy; }

// Colour i of a times the conjugate of colour j of b, summed over any spins.
complex spin_sum(Vector a, int i, Vector b, int j) {
  return times(colour(a, i), conjugate(colour(b, j)));
}

#else

#include "gpu/operators/wilson_hopping.glsl"

void add_forward_hop(inout Vector sum, Site site, int mu) {
  add_hop(sum, hop_from(site, 0, mu, 1), mu, -dagger);
}

complex spin_sum(Vector a, int i, Vector b, int j) {
  real4 upper = b.plane[2 * j], lower = b.plane[2 * j + 1];
  return complex(dot(a.plane[2 * i], upper) + dot(a.plane[2 * i + 1], lower),
                 dot(a.plane[2 * i], times_i(upper)) + dot(a.plane[2 * i + 1], times_i(lower)));
}

#endif

uniform real factor;

void kernel(ivec2 texel, int mu) {
  Vector hopped = zero_vector();
  add_forward_hop(hopped, site_at(texel), mu);
  Vector here = unscaled(load(near_here, texel, near_here_slice));
  Matrix loop;
  for (int i = 0; i < 9; ++i) loop.e[i] = spin_sum(hopped, i / 3, here, i % 3);
  Matrix total = add_times(load_algebra(sum_here, texel, mu), -factor, algebra_part(loop));
  STORE_ALGEBRA(sum, total);
}
