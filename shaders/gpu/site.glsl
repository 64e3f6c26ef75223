// Where a site lies in the textures of its parity, and where its neighbours do. The sites of one
// parity are numbered with x fastest, and fill rows of ROW_LENGTH texels.

const ivec4 extents = ivec4(EXTENT_X, EXTENT_Y, EXTENT_Z, EXTENT_T);
const int time_direction = 3;
const ivec4 half_strides = (EXTENT_X / 2) * ivec4(0, 1, EXTENT_Y, EXTENT_Y * EXTENT_Z);
// Unless the textures are wrapped into a square, a row holds the sites of one z and t, which spares divisions.
const bool is_wrapped = ROW_LENGTH != half_strides.z;

// Of the sites that this pass writes: 0 for even, 1 for odd.
#ifdef WHOLE_LATTICE  // Each slice sets its own.
int parity = 0;
#else
uniform int parity;
#endif

#ifdef IS_BLOCK  // See block.glsl.
uniform ivec4 block_origin;
#endif

struct Site {
  ivec4 x;
  int half_index;
  ivec2 texel;
};

// Unsigned division by a constant is the cheapest.
int quotient(int a, int b) { return int(uint(a) / uint(b)); }
int remainder(int a, int b) { return int(uint(a) % uint(b)); }
ivec2 in_rows(int n, int width) { return ivec2(remainder(n, width), quotient(n, width)); }

#ifdef SITE_WIDTH  // On a wide canvas, rows and a Site's texel count whole sites.
const int site_texels = 2 * SITE_WIDTH;
ivec2 in_sites(ivec2 texel) { return ivec2(quotient(texel.x, SITE_WIDTH), texel.y >> 1); }
// Where a plane of a site lies, and the reverse.
ivec2 wide_texel(Site site, int n) { return site.texel * ivec2(SITE_WIDTH, 2) + ivec2(n >> 1, n & 1); }
int plane_at(ivec2 texel) { return 2 * remainder(texel.x, SITE_WIDTH) + (texel.y & 1); }
#else
ivec2 in_sites(ivec2 texel) { return texel; }
#endif

bool is_site(ivec2 texel) {
  texel = in_sites(texel);
  return texel.x < ROW_LENGTH && texel.x + ROW_LENGTH * texel.y < half_strides.w * EXTENT_T;
}

Site site_at(ivec2 texel) {
  texel = in_sites(texel);
  // Texels that only pad the last row repeat the last site.
  int half_index = min(texel.x + ROW_LENGTH * texel.y, half_strides.w * EXTENT_T - 1);
  ivec2 unwrapped_texel = is_wrapped ? in_rows(half_index, half_strides.z) : texel;
  int y = quotient(unwrapped_texel.x, half_strides.y);
  int z = remainder(unwrapped_texel.y, EXTENT_Z);
  int t = quotient(unwrapped_texel.y, EXTENT_Z);
  int x = 2 * remainder(unwrapped_texel.x, half_strides.y) + ((y + z + t + parity) & 1);
  return Site(ivec4(x, y, z, t), half_index, texel);
}

// A coordinate after up to four steps either way, kept positive by two whole turns.
int unwrapped(Site site, int mu, int steps) { return site.x[mu] + steps + 2 * extents[mu]; }

// After an odd number of steps, the texel is in the textures of the other parity.
Site neighbour(Site site, int mu, int steps) {
  int from = site.x[mu];
  int to = remainder(unwrapped(site, mu, steps), extents[mu]);
  site.x[mu] = to;
  ivec2 shift = mu == 0   ? ivec2((to >> 1) - (from >> 1), 0)
                : mu == 1 ? ivec2((to - from) * half_strides.y, 0)
                          : ivec2(0, (to - from) * (mu == 2 ? 1 : EXTENT_Z));
  site.half_index += shift.x + half_strides.z * shift.y;
  site.texel = is_wrapped ? in_rows(site.half_index, ROW_LENGTH) : site.texel + shift;
  return site;
}

// Whether that same move crosses the time boundary an odd number of times.
bool crosses_time_boundary(Site site, int mu, int steps) {
#ifdef IS_BLOCK
  int t = block_origin.w + site.x.w + steps + 2 * LATTICE_EXTENTS.w;
  return mu == time_direction && (quotient(t, LATTICE_EXTENTS.w) & 1) == 1;
#else
  return mu == time_direction && (quotient(unwrapped(site, mu, steps), extents[mu]) & 1) == 1;
#endif
}

// The slices between an own site and the nearer of the first and the last one of the whole lattice.
int depth_in_time(Site site) {
#ifdef IS_BLOCK
  int t = block_origin.w + site.x.w;
  return min(t, LATTICE_EXTENTS.w - 1 - t);
#else
  return min(site.x.w, EXTENT_T - 1 - site.x.w);
#endif
}
