// What an operator's hopping term is made of: a neighbour's vector, and the link that carries it
// here.
//   reads neighbours(), and `links_here` and `links_there` (of this parity and of the other)

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"
#include "gpu/vector_storage.glsl"

// 1 for the operator, -1 for its adjoint.
uniform real dagger;
uniform real boundary_sign;

struct Hop {
  Matrix link;
  Vector vector;
  // The vector's scale and the sign of the boundary.
  real weight;
};

// From `steps` away along mu. `here` and `there` hold links that are that many steps long.
Hop hop_along(Site site, int source, int mu, int steps, RealSampler here, RealSampler there) {
  ivec2 from = LINK_REALS == 18 && steps == 1 ? load_target(here, site.texel, mu)
                                              : neighbour(site, mu, steps).texel;
  Matrix link;
  if (steps > 0) {
    link = load_link(here, LINK_REALS, site.texel, mu);
  } else {
    link = adjoint(load_link(there, LINK_REALS, from, mu));
  }
  Scaled vector = neighbours(from, source);
  real weight = crosses_time_boundary(site, mu, steps) ? boundary_sign * vector.scale : vector.scale;
  return Hop(link, vector.value, weight);
}

// On the whole lattice, `here` is of the even sites, and the neighbours are in the other slice.
Hop hop_from(Site site, int source, int mu, int steps, RealSampler here, RealSampler there) {
#ifdef WHOLE_LATTICE
  source ^= 1;
  if (parity == 1) return hop_along(site, source, mu, steps, there, here);
#endif
  return hop_along(site, source, mu, steps, here, there);
}

Hop hop_from(Site site, int source, int mu, int steps) {
  return hop_from(site, source, mu, steps, links_here, links_there);
}
