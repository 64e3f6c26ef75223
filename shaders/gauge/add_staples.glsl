// The sums of src/gauge/staple_sums.h, along mu ^ direction, with `links` as the first factor. A slice
// is a direction.

#include "gauge/staples.glsl"

uniform real start_weight;
uniform real upper;
uniform real lower;
uniform real own;
// 3 leaves out time.
uniform real directions;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int nu = mu ^ direction;
  int x = centre.half_index, below = x + offset(nu, -1);
  Matrix total = zero_matrix();
  // What has no weight may hold anything.
  if (start_weight != zero) total = times(start_weight, link(start_here, x, mu));
  if (own != zero) total = add_times(total, own, link(middle_here, x, mu));
  bool counts = max(mu, nu) < int(directions);
  if (counts && upper != zero) {
    Matrix above = link(middle_there, x + offset(nu, 1), mu);
    total = add_times(total, upper, upper_staple(links_here, last_there, x, mu, nu, above));
  }
  if (counts && lower != zero) {
    Matrix under = link(middle_there, below, mu);
    total = add_times(total, lower, lower_staple(links_there, last_here, below, mu, nu, under));
  }
  STORE_LINK(sum, 18, total);
}
