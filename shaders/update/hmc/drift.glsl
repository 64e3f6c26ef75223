// U <- exp(time P) U. A slice is a direction.
//   reads `links` and `momenta`; writes `new_links`

#include "gpu/link_storage.glsl"
#include "update/hmc/momenta.glsl"

uniform real time;

void kernel(ivec2 texel, int mu) {
  // The planes are scaled, not the matrix: in products of that, NVIDIA's compiler loses a sign.
  Matrix x = algebra_from_planes(time * read_plane(momenta, texel, 2 * mu),
                                 time * read_plane(momenta, texel, 2 * mu + 1));
  Matrix u = reunitarized(exponential_times(x, load_link(links, 12, texel, mu)));
  STORE_LINK(new_links, 12, u);
}
