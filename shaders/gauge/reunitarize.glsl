// Takes links back to SU(3). A slice is a direction.

#include "gauge/su3.glsl"
#include "gpu/link_storage.glsl"

void kernel(ivec2 texel, int mu) {
  Matrix u = reunitarized(load_link(links_here, LINK_REALS, texel, mu));
  STORE_LINK(links, LINK_REALS, u);
}
