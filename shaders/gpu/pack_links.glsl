// Stores links in another form. A slice is a direction.
//   reads `original`, with ORIGINAL_REALS reals; writes `copy`, with LINK_REALS

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// Brings every element within [-1, 1], for fixed point.
uniform real shrink;

Matrix shrunk_link(ivec2 texel, int mu) {
  return times(shrink, load_link(original, ORIGINAL_REALS, texel, mu));
}

// The fragment stage keeps the texel that the link points to. Compute shaders wait for memory
// alone, so there two directions share their last elements, and a hop reads 18 of the 20 planes.
complex spare_channels(ivec2 texel, int mu) {
#ifdef FOR_COMPUTE_STAGE
  return shrunk_link(texel, mu ^ 1).e[8];
#else
  return complex(neighbour(site_at(texel), mu, 1).texel) / texel_unit;
#endif
}

void kernel(ivec2 texel, int mu) {
  Matrix u = shrunk_link(texel, mu);
  complex spare = spare_channels(texel, mu);
  EACH_LINK_PLANE(LINK_REALS) WRITE_COPY(copy, p, link_plane(u, LINK_REALS, spare, p));
}
