// P <- P - coefficient * the gradient of the sum of 1 - Re tr / 3 over the plaquettes. A slice is a
// direction.
//   also reads `momenta`; writes `new_momenta`

#include "update/hmc/links.glsl"
#include "update/hmc/momenta.glsl"

uniform real coefficient;

// The two paths around the link in the plane of mu and nu, from its start to its end.
Matrix add_detours(Matrix sum, Site x, int mu, int nu) {
  Site ahead = neighbour(x, mu, 1);
  Site below = neighbour(x, nu, -1);
  sum = add_times(sum, one, times(corner(x, nu, mu), adjoint(link_there(ahead, nu))));
  Matrix under = times(link_there(below, mu), link_here(neighbour(ahead, nu, -1), nu));
  return add_times(sum, one, times(adjoint(link_there(below, nu)), under));
}

void kernel(ivec2 texel, int mu) {
  Site x = site_at(texel);
  Matrix detours;
  for (int i = 0; i < 9; ++i) detours.e[i] = complex(0);
  for (int n = 1; n < 4; ++n) detours = add_detours(detours, x, mu, (mu + n) & 3);
  Matrix force = algebra_part(times(link_here(x, mu), adjoint(detours)));
  Matrix kicked = add_times(load_momentum(momenta, texel, mu), -coefficient / 3, force);
  STORE_MOMENTUM(new_momenta, kicked);
}
