// What the plane of axes 0 and 1 and its dual add to the energy by plaquettes, to the energy by
// clovers, and to 4 pi^2 times the topological charge.
//   writes `addends`

#include "update/frame.glsl"
#include "update/su3.glsl"

// See FlowRegion.
uniform int interior;
uniform int bulk;

// The four plaquettes that start and end at the site, all turning from mu to nu.
Matrix clover(Frame frame, Axis(mu), Axis(nu)) {
  int x = frame.origin;
  int right = frame.forward[mu], left = frame.backward[mu];
  int up = frame.forward[nu], down = frame.backward[nu];
  // The links from the site to its neighbours, and the paths from one neighbour to the next.
  Matrix east = link(mu_here, x), west = adjoint(link(mu_there, x + left));
  Matrix north = link(nu_here, x), south = adjoint(link(nu_there, x + down));
  Matrix east_north = times(link(nu_there, x + right), adjoint(link(mu_there, x + up)));
  Matrix north_west = adjoint(times(link(nu_there, x + left), link(mu_here, x + left + up)));
  Matrix west_south = times(adjoint(link(nu_here, x + left + down)), link(mu_here, x + left + down));
  Matrix south_east = times(link(mu_there, x + down), link(nu_here, x + right + down));

  Matrix sum = times(times(east, east_north), adjoint(north));
  sum = add_times(sum, one, times(times(north, north_west), adjoint(west)));
  sum = add_times(sum, one, times(times(west, west_south), adjoint(south)));
  return add_times(sum, one, times(times(south, south_east), adjoint(east)));
}

void kernel(ivec2 texel, int slice) {
  Site site = site_at(texel);
  Frame frame = frame_at(site);
  Matrix q = clover(frame, AXIS_0, AXIS_1);
  Matrix dual_q = clover(frame, AXIS_2, AXIS_3);
  Matrix f = times(0.25, algebra_part(q));
  Matrix dual_f = times(0.25, algebra_part(dual_q));
  real by_plaquettes = ((12 - trace(q).x) + (12 - trace(dual_q).x)) / 2;
  real by_clovers = overlap(f, f) + overlap(dual_f, dual_f);
  int depth = depth_in_time(site);
  vec2 energies = depth < bulk ? vec2(0) : vec2(by_plaquettes, by_clovers);
  WRITE(addends, 0, vec4(energies, depth < interior ? 0.0 : overlap(f, dual_f), 0));
}
