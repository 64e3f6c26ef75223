// The two steps by which Wilson loops grow; src/gauge/wilson_loops.cpp describes them. A slice is
// the direction of a loop's first side.
//   writes `grown`

#include "gauge/links.glsl"
#include "gauge/su3.glsl"

#ifdef STEP_ALONG

uniform real joins;
uniform real from_direction;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix path = link(moved_there, x + offset(mu, 1), from_direction != zero ? direction : mu);
  if (joins != zero) path = times(link(links_here, x, mu), path);
  STORE_LINK(grown, 18, path);
}

#else

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix path = zero_matrix();
  real4 sums = real4(0);
  if (mu != direction && mu != time_direction) {
    path = times(link(links_here, x, direction), link(moved_there, x + offset(direction, 1), mu));
    path = times(path, adjoint(link(far_side_here, x, mu)));
    sums.x = overlap(path, link(lines_here, x, mu));
  }
  STORE_LINK(grown, 18, path);
  WRITE_REALS(addends, 0, sums);
}

#endif
