// Links in textures: each direction has 5, 3 or 2 planes, for 18, 12 or 8 reals. The fifth plane
// has two channels to spare, which gpu/pack_links.glsl fills for an operator's links.

#include "gpu/eight_reals.glsl"
#include "gpu/planes.glsl"

// A driver takes long to drop the code for eight reals from every load that does not need it.
#if LINK_REALS == 8 || defined(ORIGINAL_REALS)
#define HAS_EIGHT_REALS
#endif

#define LINK_PLANES(reals) (((reals) + 3) / 4)

#ifdef SINGLE_LINKS  // Whatever the arithmetic.
#define LinkSampler sampler2DArray
#else
#define LinkSampler RealSampler
#endif

// What a stored 1 means as a texel coordinate.
#ifdef HALF_LINKS
const real texel_unit = 32767;
#else
const real texel_unit = 1;
#endif

Matrix load_link(LinkSampler links, int reals, ivec2 texel, int mu) {
  int first = LINK_PLANES(reals) * mu;
#ifdef HAS_EIGHT_REALS
  if (reals == 8) {
    return from_eight_reals(read_plane(links, texel, first), read_plane(links, texel, first + 1));
  }
#endif
  Matrix u;
  for (int p = 0; p < 4; ++p) {
    real4 pair = p < 3 || reals == 18 ? read_plane(links, texel, first + p) : real4(0);
    u.e[2 * p] = pair.xy;
    u.e[2 * p + 1] = pair.zw;
  }
  if (reals == 18) {
    u.e[8] = read_plane(links, texel, first + 4).xy;
  } else {
    rebuild_third_row(u);
  }
  return u;
}

// Only links of 18 reals have them.
complex load_spare(LinkSampler links, ivec2 texel, int mu) {
  return read_plane(links, texel, LINK_PLANES(18) * mu + 4).zw;
}

real4 link_plane(Matrix u, int reals, complex spare, int plane) {
#ifdef HAS_EIGHT_REALS
  if (reals == 8) {
    real4 p, angles;
    to_eight_reals(u, p, angles);
    return plane == 0 ? p : angles;
  }
#endif
  if (plane == 4) return real4(u.e[8], spare);
  return real4(u.e[2 * (plane & 3)], u.e[2 * (plane & 3) + 1]);
}

// In a pass whose slices are the directions.
#define EACH_LINK_PLANE(reals) for (int p = 0; p < LINK_PLANES(reals); ++p)
#define STORE_LINK(to, n, u) EACH_LINK_PLANE(n) WRITE_REALS(to, p, link_plane(u, n, complex(0), p))
