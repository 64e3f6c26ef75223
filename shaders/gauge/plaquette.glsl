// The sum of 1 - Re tr P / 3 over the six plaquettes of a site.
//   writes `addends`

#include "gauge/links.glsl"
#include "gauge/su3.glsl"

Matrix corner(int mu, int nu) {
  int x = centre.half_index;
  return times(link(links_here, x, mu), link(links_there, x + offset(mu, 1), nu));
}

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  real4 sums = real4(0);
  for (int mu = 0; mu < 4; ++mu) {
    for (int nu = 0; nu < mu; ++nu) sums.x += one - overlap(corner(mu, nu), corner(nu, mu)) / 3;
  }
  WRITE_REALS(addends, 0, sums);
}
