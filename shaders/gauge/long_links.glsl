// smeared = weight times the product of three links in a row. A slice is a direction.

#include "gauge/links.glsl"

uniform real weight;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix product = times(link(links_here, x, mu), link(links_there, x + offset(mu, 1), mu));
  product = times(weight, times(product, link(links_here, x + offset(mu, 2), mu)));
  STORE_LINK(smeared, 18, product);
}
