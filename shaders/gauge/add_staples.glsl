// Adds to `sum` the two staples along mu ^ direction, with `links` as their sides and `middle`
// between those. A slice is a direction.

#include "gauge/staples.glsl"

uniform real keep;
// 3 leaves out time.
uniform real directions;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  int nu = mu ^ direction;
  // What is not kept may hold anything.
  Matrix total = zero_matrix();
  if (keep != zero) total = link(sum_here, x, mu);
  if (max(mu, nu) < int(directions)) {
    total = add_times(total, one, staples(mu, nu, link(middle_there, x + offset(nu, 1), mu),
                                          link(middle_there, x + offset(nu, -1), mu)));
  }
  STORE_LINK(sum, 18, total);
}
