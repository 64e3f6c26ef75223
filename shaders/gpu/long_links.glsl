// smeared = the product of LENGTH links in a row

#include "gpu/link_paths.glsl"

void kernel(ivec2 texel, int mu) {
  Matrix product = line(site_at(texel), 0, mu);
  STORE_LINK(smeared, 18, product);
}
