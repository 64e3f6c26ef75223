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

// These two use the spare channels, as gpu/pack_links.glsl has filled them.
ivec2 neighbour_texel(Site site, int mu, int steps, LinkSampler here) {
#if defined(PACKED_LINKS) && !defined(COMPUTE_STAGE)
  if (steps == 1) return ivec2(load_spare(here, site.texel, mu) * texel_unit + 0.5);
#endif
  return neighbour(site, mu, steps).texel;
}

Matrix packed_link(LinkSampler links, ivec2 texel, int mu) {
  Matrix u = load_link(links, LINK_REALS, texel, mu);
#if defined(PACKED_LINKS) && defined(COMPUTE_STAGE)
  if (mu % 2 == 1) u.e[8] = load_spare(links, texel, mu - 1);
#endif
  return u;
}

// From `steps` away along mu. `here` and `there` hold links that are that many steps long.
Hop hop_along(Site site, int source, int mu, int steps, LinkSampler here, LinkSampler there) {
  ivec2 from = neighbour_texel(site, mu, steps, here);
  Matrix link;
  if (steps > 0) {
    link = packed_link(here, site.texel, mu);
  } else {
    link = adjoint(packed_link(there, from, mu));
  }
  Scaled vector = neighbours(from, source);
  real weight = crosses_time_boundary(site, mu, steps) ? boundary_sign * vector.scale : vector.scale;
  return Hop(link, vector.value, weight);
}

// On the whole lattice, `here` is of the even sites, and the neighbours are in the other slice.
Hop hop_from(Site site, int source, int mu, int steps, LinkSampler here, LinkSampler there) {
#ifdef WHOLE_LATTICE
  source ^= 1;
  if (parity == 1) return hop_along(site, source, mu, steps, there, here);
#endif
  return hop_along(site, source, mu, steps, here, there);
}

Hop hop_from(Site site, int source, int mu, int steps) {
  return hop_from(site, source, mu, steps, links_here, links_there);
}
