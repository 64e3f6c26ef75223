// Adds to `sum` the derivative of factor Re(near^dagger eta V far) by the links V that leave these sites and are
// `steps` long, as src/gauge/link_map.h defines it. A slice is a direction.

#define LINK_REALS 18
#include "gpu/link_storage.glsl"
#include "gpu/operators/spin_sum.glsl"
#include "gpu/site.glsl"
#include "gpu/vector_storage.glsl"

uniform int near_here_slice;
uniform int far_there_slice;
uniform real factor;
uniform real steps;
uniform real boundary_sign;

void kernel(ivec2 texel, int mu) {
  Site site = site_at(texel);
  int steps_before = (mu > 0 ? site.x.x : 0) + (mu > 1 ? site.x.y : 0) + (mu > 2 ? site.x.z : 0);
  real weight = (steps_before & 1) == 0 ? factor : -factor;
  if (crosses_time_boundary(site, mu, int(steps))) weight *= boundary_sign;
  ivec2 end = neighbour(site, mu, int(steps)).texel;
  Matrix outer = outer_product(load(near_here, texel, near_here_slice).value, load(far_there, end, far_there_slice).value);
  Matrix total = add_times(load_link(sum_here, 18, texel, mu), weight, outer);
  STORE_LINK(sum, 18, total);
}
