// Adds to `sum` the derivative, and the change of the stout exponent under U -> (1 + turns) U; see
// src/gauge/stout.cpp. A slice is a direction.

#include "gauge/algebra.glsl"
#include "gauge/staples.glsl"

uniform real rho;

Matrix turn(sampler2DArray turns, int number, int mu) { return load_algebra(turns, texel_at(number), mu); }

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index, ahead = x + offset(mu, 1);
  Matrix sum_of_staples = zero_matrix(), change = zero_matrix();
  for (int k = 0; k < unknown(3); ++k) {
    int nu = across(mu, k), up = offset(nu, 1), down = offset(nu, -1);
    Matrix top = link_beside(mu, nu, 1), bottom = link_beside(mu, nu, -1);
    Matrix upper = upper_staple(links_here, links_there, x, mu, nu, top);
    sum_of_staples = add_times(add_times(sum_of_staples, one, upper), one,
                               lower_staple(links_there, links_here, x + down, mu, nu, bottom));
    Matrix at_start = add_times(turn(turns_there, x + down, mu), -one, turn(turns_there, x + down, nu));
    bottom = add_times(times(at_start, bottom), one, times(bottom, turn(turns_here, ahead + down, nu)));
    change = add_times(change, one, staples(mu, nu, times(turn(turns_there, x + up, mu), top), bottom));
    change = add_times(change, one, times(turn(turns_here, x, nu), upper));
    change = add_times(change, -one, times(upper, turn(turns_there, ahead, nu)));
  }
  Matrix u = link(links_here, x, mu);
  change = add_times(times(u, adjoint(change)), one,
                     times(times(turn(turns_here, x, mu), u), adjoint(sum_of_staples)));
  Matrix total = add_times(load_algebra(sum_here, texel, mu), one, load_algebra(derivative_here, texel, mu));
  total = add_times(total, -rho, algebra_part(change));
  STORE_ALGEBRA(sum, total);
}
