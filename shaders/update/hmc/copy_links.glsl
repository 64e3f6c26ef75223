// Copies links of two rows from single precision, bit for bit or into doubles. A slice is a
// direction.
//   reads `original`; writes `copy`

#include "gpu/link_storage.glsl"
#include "update/su3.glsl"

void kernel(ivec2 texel, int mu) {
  Matrix u;
  for (int p = 0; p < 3; ++p) {
    real4 pair = read_plane(original, texel, 3 * mu + p);
    u.e[2 * p] = pair.xy;
    u.e[2 * p + 1] = pair.zw;
  }
  rebuild_third_row(u);
#ifdef DOUBLE_MATH
  u = reunitarized(u);
#endif
  STORE_LINK(copy, 12, u);
}
