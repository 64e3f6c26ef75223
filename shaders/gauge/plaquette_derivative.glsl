// sum <- keep sum + factor dW, for the sum W of 1 - Re tr / 3 over the plaquettes. A slice is a
// direction.

#include "gauge/algebra.glsl"
#include "gauge/staples.glsl"

uniform real factor;
uniform real keep;
// Up to this depth in time, a staple in time counts twice.
uniform real boundary_depth;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  real time_weight = depth_in_time(centre) < boundary_depth ? 2 * one : one;
  Matrix loops = plaquettes_of_link(link(links_here, centre.half_index, mu), mu, time_weight);
  Matrix x = times(factor / 3, algebra_part(loops));
  // What is not kept may hold anything.
  if (keep != zero) x = add_times(x, keep, load_algebra(sum_here, texel, mu));
  STORE_ALGEBRA(sum, x);
}
