// U <- exp(time X) U. A slice is a direction.

#include "gauge/algebra.glsl"
#include "gpu/link_storage.glsl"

uniform real time;
uniform real unitary;

void kernel(ivec2 texel, int mu) {
  Matrix x = load_algebra(exponents_here, texel, mu, time);
  Matrix u = exponential_times(x, load_link(links_here, LINK_REALS, texel, mu));
  if (unitary != zero) u = reunitarized(u);
  STORE_LINK(links, LINK_REALS, u);
}
