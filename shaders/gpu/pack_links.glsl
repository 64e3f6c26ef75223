// Stores links of 18 reals in another format. A slice is a direction.
//   reads `unpacked`; writes `packed_links` with LINK_REALS reals

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// Brings every element within [-1, 1], for fixed point.
uniform real shrink;

void kernel(ivec2 texel, int mu) {
  Matrix u = times(shrink, load_link(unpacked, 18, texel, mu));
  ivec2 target = neighbour(site_at(texel), mu, 1).texel;
  STORE_LINK(packed_links, LINK_REALS, u, target);
}
