// One stage of the Wilson flow's integrator, for the links along axis 0:
// X <- keep X + weight Z(U), then U <- exp(X) U.
//   also reads `exponents`; writes `new_exponents` and `flowed`

#include "update/staples.glsl"
#include "update/su3.glsl"

uniform real keep;
uniform real weight;
uniform int interior;  // See FlowRegion.

void kernel(ivec2 texel, int slice) {
  Site site = site_at(texel);
  Matrix staples = staple_sum(frame_at(site), depth_in_time(site) < interior ? 2 * one : one);
  Matrix u = load_link(axis0_here, 12, texel, 0);
  Matrix x = times(-weight, algebra_part(times(u, staples)));
  if (keep != zero) {  // Before the first stage the texture may hold anything.
    Matrix old = algebra_from_planes(read_plane(exponents, texel, 0), read_plane(exponents, texel, 1));
    x = add_times(x, keep, old);
  }
  for (int p = 0; p < 2; ++p) WRITE_REALS(new_exponents, p, algebra_plane(x, p));
  u = exponential_times(x, u);
  STORE_LINK(flowed, 12, u);
}
