// The compute stage's reduction of addends that an earlier pass left in a texture.

#include "gpu/site_sums.glsl"
#include "gpu/total.glsl"

void kernel(ivec2 texel, int slice) {
  real4 sum = real4(0);
  for (int y = texel.y; y < addend_extent.y; y += 4 * launch_size.y) {
    for (int x = texel.x; x < addend_extent.x; x += launch_size.x) {
      // Four loads at a time, so that their latencies overlap.
      for (int i = 0; i < 4; ++i) sum += addend(ivec2(x, y + i * launch_size.y));
    }
  }
  add_to_total(sum);
}
