// A site's share in the sum of 1 - Re tr R / 3 over the rectangles.
//   writes `addends`

#include "gauge/rectangles.glsl"
#include "gauge/su3.glsl"

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  real4 sums = real4(0);
  for (int mu = 0; mu < unknown(4); ++mu) {
    sums.x += 54 - trace(rectangles_of_link(link(links_here, centre.half_index, mu), mu)).x;
  }
  // Each rectangle has 6 links and 3 colours.
  WRITE_REALS(addends, 0, over(sums, real(18)));
}
