// Where a site lies in the whole lattice. On several ranks, IS_BLOCK is defined, and the textures
// hold one block and its ghosts, as src/lattice/geometry.h describes.

#include "gpu/site.glsl"

#ifdef IS_BLOCK

// A texel stands for two sites next to each other along x, one of each parity, which no cut parts.
ivec4 even_x_at(ivec2 texel) { return site_at(texel).x & ivec4(~1, ~0, ~0, ~0); }

bool is_own(ivec2 texel) { return all(lessThan(even_x_at(texel), OWN_EXTENTS)); }

// Whether that many steps lead from either of those own sites to a ghost.
bool is_near_ghosts(ivec2 texel, int steps) {
  ivec4 x = even_x_at(texel);
  ivec4 room = min(x, OWN_EXTENTS - ivec4(2, 1, 1, 1) - x);
  ivec4 needed = steps * ivec4(notEqual(OWN_EXTENTS, extents));
  return any(lessThan(room, needed));
}

// Both of an own site. The index runs with x fastest.
ivec4 global_coordinates(Site site) { return block_origin + site.x; }
uint global_index(Site site) {
  uvec4 x = uvec4(global_coordinates(site));
  uvec4 n = uvec4(LATTICE_EXTENTS);
  return x.x + n.x * (x.y + n.y * (x.z + n.z * x.w));
}

#else

bool is_own(ivec2 texel) { return true; }
ivec4 global_coordinates(Site site) { return site.x; }
uint global_index(Site site) { return uint(2 * site.half_index + (site.x.x & 1)); }

#endif
