// The rows of a coarse operator, as src/lattice/coarse_stencil.h defines them. A texel works out its
// own two rows for every source, so the planes of a Vector are sources here.
//   reads `blocks` and `links`, which have a layer for each column

#define SUM_PLANES PLANES
#include "gpu/long_sum.glsl"
#include "gpu/site.glsl"
#include "gpu/vector_storage.glsl"

#define HAS_STENCIL

uniform float hopping_factor;

// `pair` holds two components of each source, which multiply two columns.
void add_columns(sampler2DArray matrix, ivec2 texel, int column, Vector pair) {
  vec4 first = read_plane(matrix, texel, column);
  vec4 second = read_plane(matrix, texel, column + 1);
  EACH_PLANE {
    long_sum[p] = add_times(add_times(long_sum[p], pair.plane[p].xy, first), pair.plane[p].zw, second);
  }
}

// Always 0. A driver that cannot see so leaves a loop rolled up.
uniform int first_turn;
// The texels of a site that one turn takes: enough to keep many loads in flight, and few enough to
// compile quickly.
const int stride = site_texels % 12 == 0 && PLANES == 1 ? 12 : site_texels % 4 == 0 ? 4 : 2;

// The terms are the eight steps, and then the site itself.
void add_share(ivec2 texel, int helper) {
  Site site = site_at(texel);
#ifdef neighbours
  for (int step = first_turn + helper; step < 8; step += HELPERS) {
    Site other = neighbour(site, step >> 1, 1 - 2 * (step & 1));
    for (int n = first_turn; n < site_texels; n += stride) {
      for (int i = 0; i < stride; ++i) {
        add_columns(links, texel, 2 * (site_texels * step + n + i), neighbours(wide_texel(other, n + i), 0).value);
      }
    }
  }
  EACH_PLANE long_sum[p] *= hopping_factor;
#endif
#ifdef local
  for (int n = first_turn; n < site_texels && helper == 8 % HELPERS; n += stride) {
    for (int i = 0; i < stride; ++i) {
      add_columns(blocks, texel, 2 * (n + i), local(wide_texel(site, n + i), 0).value);
    }
  }
#endif
}

Vector stencil(ivec2 texel, int unused) {
  complete_long_sum(texel);
  return Vector(long_sum);
}
