// U <- exp(time P) U. A slice is a direction.
//   reads `links` and `momenta`; writes `new_links`

#include "gpu/link_storage.glsl"
#include "update/hmc/momenta.glsl"

uniform real time;

void kernel(ivec2 texel, int mu) {
  Matrix x = times(time, load_momentum(momenta, texel, mu));
  Matrix u = reunitarized(exponential_times(x, load_link(links, 12, texel, mu)));
  STORE_LINK(new_links, 12, u, ivec2(0));
}
