// Products of full links along paths, for passes whose slices are the directions.
//   reads `links_here` and `links_there`

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// At a site that lies `distance` steps from this pass's own.
Matrix link_at(RealSampler here, RealSampler there, Site site, int distance, int mu) {
  if (distance % 2 == 0) return load_link(here, 18, site.texel, mu);
  return load_link(there, 18, site.texel, mu);
}

// LENGTH links in a straight line along mu, from such a site on.
Matrix line(Site site, int distance, int mu) {
  Matrix product = link_at(links_here, links_there, site, distance, mu);
  for (int n = 1; n < LENGTH; ++n) {
    Site next = neighbour(site, mu, n);
    product = times(product, link_at(links_here, links_there, next, distance + n, mu));
  }
  return product;
}
