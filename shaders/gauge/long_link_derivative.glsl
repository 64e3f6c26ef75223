// Adds to `sum` the derivative by the links of what has `derivative` by `weight` times their products of
// three in a row. A slice is a direction.

#include "gauge/links.glsl"

uniform real weight;

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix next = adjoint(link(links_there, x + offset(mu, 1), mu));
  Matrix previous = adjoint(link(links_there, x + offset(mu, -1), mu));
  Matrix before_next = add_times(times(link(derivative_here, x, mu), adjoint(link(links_here, x + offset(mu, 2), mu))),
                                 one, times(previous, link(derivative_there, x + offset(mu, -1), mu)));
  Matrix as_last = times(adjoint(link(links_here, x + offset(mu, -2), mu)), link(derivative_here, x + offset(mu, -2), mu));
  Matrix total = add_times(link(sum_here, x, mu), weight, times(before_next, next));
  total = add_times(total, weight, times(previous, as_last));
  STORE_LINK(sum, 18, total);
}
