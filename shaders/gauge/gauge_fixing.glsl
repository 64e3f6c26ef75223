// With RELAX defined, over-relaxes the transformation `g` into `relaxed`. Otherwise it sums the
// squared divergence and the real trace of the transformed links.

#include "gauge/links.glsl"
#include "gauge/su3.glsl"
#include "gauge/subgroups.glsl"

// 3 for Coulomb gauge, 4 for Landau's.
uniform real directions;
uniform real omega;

// As in src/gauge/gauge_fixing.cpp.
complex hypercharge_phase(Matrix m) {
  complex upper = m.e[0] + m.e[4], lower = m.e[8];
  real bound = square_root(dot(upper, upper)) + 4 * square_root(dot(lower, lower));
  complex phase = complex(bound + 1e-15, omega * (2 * lower.y - upper.y));
  return phase * inverse_root(dot(phase, phase));
}

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  int x = centre.half_index;
  Matrix sum = zero_matrix();
  for (int mu = 0; mu < int(directions); ++mu) {
    int ahead = x + offset(mu, 1), behind = x + offset(mu, -1);
    sum = add_times(sum, one, times(link(g_there, ahead, 0), adjoint(link(links_here, x, mu))));
    sum = add_times(sum, one, times(link(g_there, behind, 0), link(links_there, behind, mu)));
  }
  Matrix g = link(g_here, x, 0);
  Matrix around = times(g, adjoint(sum));
#ifdef RELAX
  raise_in_subgroup(g, around, 0, 1, omega, true);
  raise_in_subgroup(g, around, 1, 2, omega, false);
  raise_in_subgroup(g, around, 0, 2, omega, false);
  complex phase = hypercharge_phase(around);
  for (int n = 0; n < 6; ++n) g.e[n] = times(phase, g.e[n]);
  g = reunitarized(g);
  STORE_LINK(relaxed, 18, g);
#else
  Matrix divergence = algebra_part(around);
  real4 sums = real4(4 * overlap(divergence, divergence), trace(around).x, 0, 0);
  WRITE_REALS(addends, 0, sums);
#endif
}
