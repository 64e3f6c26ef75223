// Adds to `sum` the derivative of factor (1 - Re tr R / 3), over all rectangles. A slice is a direction.

#include "gauge/algebra.glsl"
#include "gauge/rectangles.glsl"

uniform real factor;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  Matrix loops = rectangles_of_link(link(links_here, centre.half_index, mu), mu);
  Matrix total = add_times(load_algebra(sum_here, texel, mu), factor / 3, algebra_part(loops));
  STORE_ALGEBRA(sum, total);
}
