// Adds to `sum` the derivative of Re(left^dagger C right) by the leaves of the clover term C; see
// src/fermion/clover_derivative.h. A slice is a plane.

#define LINK_REALS 18
#include "gpu/link_storage.glsl"
#include "gpu/operators/spin_projection.glsl"
#include "gpu/operators/spin_sum.glsl"
#include "gpu/vector_storage.glsl"

uniform int left_here_slice;
uniform int right_here_slice;
uniform real strength;

// g_mu = [0, E_mu; E_mu^dagger, 0], and E_mu^dagger is -E_mu in space and E_mu in time.
Vector times_gamma(int mu, Vector v) {
  for (int c = 0; c < 3; ++c) {
    real4 upper = v.plane[2 * c];
    v.plane[2 * c] = spin_block(mu, v.plane[2 * c + 1]);
    v.plane[2 * c + 1] = (mu == 3 ? one : -one) * spin_block(mu, upper);
  }
  return v;
}

void kernel(ivec2 texel, int plane) {
  int nu = plane < 1 ? 1 : plane < 3 ? 2 : 3;
  int mu = plane - nu * (nu - 1) / 2;
  Vector turned = times_gamma(mu, times_gamma(nu, load(right_here, texel, right_here_slice).value));
  Matrix outer = outer_product(turned, load(left_here, texel, left_here_slice).value);
  Matrix total = add_times(load_link(sum_here, 18, texel, plane), -strength / 8, outer);
  total = add_times(total, strength / 8, adjoint(outer));
  STORE_LINK(sum, 18, total);
}
