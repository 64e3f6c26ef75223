// The rows of a coarse operator, as src/lattice/coarse_stencil.h defines them. A texel works out its
// own two rows for every source, so the planes of a Vector are sources here.
//   reads `blocks` and `links`, which have a layer for each column

#include "gpu/site.glsl"
#include "gpu/vector_storage.glsl"

#define HAS_STENCIL

uniform float hopping_factor;

// `pair` holds two components of each source, which multiply two columns.
Vector add_columns(Vector sum, sampler2DArray matrix, ivec2 texel, int column, Vector pair) {
  vec4 first = read_plane(matrix, texel, column);
  vec4 second = read_plane(matrix, texel, column + 1);
  EACH_PLANE {
    sum.plane[p] = add_times(add_times(sum.plane[p], pair.plane[p].xy, first), pair.plane[p].zw, second);
  }
  return sum;
}

// Always 0. A driver that cannot see so leaves a loop rolled up.
uniform int first_turn;
// The texels of a site that one turn takes: enough to keep many loads in flight, and few enough to
// compile quickly.
const int stride = site_texels % 12 == 0 && PLANES == 1 ? 12 : site_texels % 4 == 0 ? 4 : 2;

Vector stencil(ivec2 texel, int unused) {
  Site site = site_at(texel);
  Vector sum = zero_vector();
#ifdef neighbours
  for (int step = first_turn; step < 8; ++step) {
    Site other = neighbour(site, step >> 1, 1 - 2 * (step & 1));
    for (int n = first_turn; n < site_texels; n += stride) {
      for (int i = 0; i < stride; ++i) {
        Vector pair = neighbours(wide_texel(other, n + i), 0).value;
        sum = add_columns(sum, links, texel, 2 * (site_texels * step + n + i), pair);
      }
    }
  }
  sum = times(hopping_factor, sum);
#endif
#ifdef local
  for (int n = first_turn; n < site_texels; n += stride) {
    for (int i = 0; i < stride; ++i) {
      sum = add_columns(sum, blocks, texel, 2 * (n + i), local(wide_texel(site, n + i), 0).value);
    }
  }
#endif
  return sum;
}
