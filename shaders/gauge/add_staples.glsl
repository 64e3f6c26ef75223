// The sums of src/gauge/staple_sums.h, along mu ^ direction, with `links` as the first factor. A slice
// is a direction.

#include "gauge/links.glsl"

uniform real start_weight;
uniform real upper;
uniform real lower;
uniform real own;
// 3 leaves out time.
uniform real directions;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int nu = mu ^ direction;
  int x = centre.half_index, ahead = offset(mu, 1), below = x + offset(nu, -1);
  Matrix total = zero_matrix();
  // What has no weight may hold anything.
  if (start_weight != zero) total = times(start_weight, link(start_here, x, mu));
  if (own != zero) total = add_times(total, own, link(middle_here, x, mu));
  bool counts = max(mu, nu) < int(directions);
  if (counts && upper != zero) {
    Matrix corner = times(link(links_here, x, nu), link(middle_there, x + offset(nu, 1), mu));
    total = add_times(total, upper, times(corner, adjoint(link(last_there, x + ahead, nu))));
  }
  if (counts && lower != zero) {
    Matrix corner = times(adjoint(link(links_there, below, nu)), link(middle_there, below, mu));
    total = add_times(total, lower, times(corner, link(last_here, below + ahead, nu)));
  }
  STORE_LINK(sum, 18, total);
}
