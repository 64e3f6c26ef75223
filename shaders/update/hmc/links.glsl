// Links of two rows, with all directions in one texture for each parity.
//   reads `links_here` and `links_there`

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// At a site of this pass's parity, and at one of the other.
Matrix link_here(Site site, int mu) { return load_link(links_here, 12, site.texel, mu); }
Matrix link_there(Site site, int mu) { return load_link(links_there, 12, site.texel, mu); }

// From a site of this pass's parity, first along mu and then along nu.
Matrix corner(Site site, int mu, int nu) {
  return times(link_here(site, mu), link_there(neighbour(site, mu, 1), nu));
}
