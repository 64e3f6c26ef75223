// U_mu(x) <- g(x) U_mu(x) g(x + mu)^dagger. A slice is a direction.

#include "gauge/links.glsl"

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix u = times(times(link(g_here, x, 0), link(links_here, x, mu)), adjoint(link(g_there, x + offset(mu, 1), 0)));
  STORE_LINK(links, 18, u);
}
