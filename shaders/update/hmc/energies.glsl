// The real traces of a site's six plaquettes, and the kinetic energy of its four links.
//   also reads `momenta`; writes `addends`

#include "update/hmc/links.glsl"
#include "update/hmc/momenta.glsl"

void kernel(ivec2 texel, int slice) {
  Site x = site_at(texel);
  real4 sums = real4(0);
  for (int mu = 0; mu < 4; ++mu) {
    for (int nu = 0; nu < mu; ++nu) sums.x += overlap(corner(x, mu, nu), corner(x, nu, mu));
    Matrix p = load_momentum(momenta, texel, mu);
    sums.y += overlap(p, p) / 2;
  }
  WRITE_REALS(addends, 0, sums);
}
