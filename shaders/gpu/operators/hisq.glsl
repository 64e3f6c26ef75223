// HISQ: the staggered operator on fat links, plus the Naik term on links three steps long.
//   also reads `long_links_here` and `long_links_there`

#include "gpu/operators/staggered_hopping.glsl"

// Relative to that of the stored fat links.
uniform real long_link_weight;

Vector hopping(Site site, int source) {
  Vector sum = zero_vector();
  add_derivative(sum, site, source, 1, one, links_here, links_there);
  add_derivative(sum, site, source, 3, long_link_weight, long_links_here, long_links_there);
  return sum;
}
