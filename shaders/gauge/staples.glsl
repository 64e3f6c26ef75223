// Staples, as in src/gauge/paths.h.

#include "gauge/links.glsl"

// `middle` runs along mu from the site after x along nu. `at_x` has the links of x's parity.
Matrix upper_staple(LinkSampler at_x, LinkSampler next, int x, int mu, int nu, Matrix middle) {
  return times(times(link(at_x, x, nu), middle), adjoint(link(next, x + offset(mu, 1), nu)));
}

// `middle` runs from `below`, and is carried to the site after that along nu.
Matrix lower_staple(LinkSampler at_below, LinkSampler next, int below, int mu, int nu, Matrix middle) {
  return times(times(adjoint(link(at_below, below, nu)), middle), link(next, below + offset(mu, 1), nu));
}

// Both, at the centre.
Matrix staples(int mu, int nu, Matrix above, Matrix below) {
  int x = centre.half_index;
  return add_times(upper_staple(links_here, links_there, x, mu, nu, above), one,
                   lower_staple(links_there, links_here, x + offset(nu, -1), mu, nu, below));
}

Matrix link_beside(int mu, int nu, int side) {
  return link(links_there, centre.half_index + offset(nu, side), mu);
}

Matrix link_staples(int mu, int nu) {
  return staples(mu, nu, link_beside(mu, nu, 1), link_beside(mu, nu, -1));
}

// The k-th of the three directions across mu.
int across(int mu, int k) { return (mu + 1 + k) & 3; }

// The six plaquettes that start with the link u. Those that step aside in time count `time_weight`
// times.
Matrix plaquettes_of_link(Matrix u, int mu, real time_weight) {
  Matrix sum = zero_matrix();
  for (int k = 0; k < 3; ++k) {
    int nu = across(mu, k);
    sum = add_times(sum, nu == time_direction ? time_weight : one, link_staples(mu, nu));
  }
  return times(u, adjoint(sum));
}
