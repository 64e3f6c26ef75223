// The four plaquettes that start and end at the centre, all turning from mu to nu.

#include "gauge/staples.glsl"

// Two of them start with the link ahead, and two end with the link behind.
Matrix clover_leaves(int mu, int nu) {
  int x = centre.half_index;
  int left = x + offset(mu, -1), up = offset(nu, 1), down = offset(nu, -1);
  Matrix east = link(links_here, x, mu), west = adjoint(link(links_there, left, mu));
  Matrix north_east = upper_staple(links_here, links_there, x, mu, nu, link_beside(mu, nu, 1));
  Matrix south_east = lower_staple(links_there, links_here, x + down, mu, nu, link_beside(mu, nu, -1));
  Matrix north_west = times(link(links_there, left, nu), link(links_here, left + up, mu));
  north_west = times(link(links_here, x, nu), adjoint(north_west));
  Matrix south_west = times(link(links_here, left + down, mu), link(links_there, x + down, nu));
  south_west = times(adjoint(link(links_here, left + down, nu)), south_west);

  Matrix sum = add_times(times(east, adjoint(north_east)), one, times(south_east, adjoint(east)));
  sum = add_times(sum, one, times(north_west, adjoint(west)));
  return add_times(sum, one, times(west, south_west));
}
