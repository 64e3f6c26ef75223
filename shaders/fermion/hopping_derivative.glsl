// Adds to `sum` the derivative of factor Re(near^dagger H far) by the links that leave these sites,
// where H is the hopping term, or for a `dagger` of -1 its adjoint. A slice is a direction.

uniform int near_here_slice;
uniform int far_there_slice;
#define neighbours(texel, source) load(far_there, texel, far_there_slice)

#include "gauge/algebra.glsl"
#include "gpu/operators/spin_sum.glsl"

#if PLANES == 2

#include "gpu/operators/staggered_hopping.glsl"

void add_forward_hop(inout Vector sum, Site site, int mu) {
  add_hop(sum, phase(site, mu), hop_from(site, 0, mu, 1));
}

#else

#include "gpu/operators/wilson_hopping.glsl"

void add_forward_hop(inout Vector sum, Site site, int mu) {
  add_hop(sum, hop_from(site, 0, mu, 1), mu, -dagger);
}

#endif

uniform real factor;

void kernel(ivec2 texel, int mu) {
  Vector hopped = zero_vector();
  add_forward_hop(hopped, site_at(texel), mu);
  Vector here = unscaled(load(near_here, texel, near_here_slice));
  Matrix loop = outer_product(hopped, here);
  Matrix total = add_times(load_algebra(sum_here, texel, mu), -factor, algebra_part(loop));
  STORE_ALGEBRA(sum, total);
}
