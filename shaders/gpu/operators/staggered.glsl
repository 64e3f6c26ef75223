// The staggered operator on the gauge field's own links.

#include "gpu/operators/staggered_hopping.glsl"

Vector hopping(Site site, int source) {
  Vector sum = zero_vector();
  add_derivative(sum, site, source, 1, one, links_here, links_there);
  return sum;
}
