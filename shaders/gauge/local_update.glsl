// Updates the links of one direction in each of three SU(2) subgroups (Cabibbo and Marinari): by heat
// bath if HEAT_BATH is defined, and else by over-relaxation.
//   writes `links`

#include "gpu/block.glsl"
#include "gauge/staples.glsl"
#include "gauge/su2.glsl"
#include "gauge/su3.glsl"

uniform float beta;

void rotate_rows(inout Matrix m, int i, int j, vec4 g) {
  for (int column = 0; column < 3; ++column) {
    complex upper = m.e[3 * i + column], lower = m.e[3 * j + column];
    m.e[3 * i + column] = add_times(times(g.xy, upper), g.zw, lower);
    m.e[3 * j + column] = add_times(times(conjugate(g.xy), lower), -conjugate(g.zw), upper);
  }
}

// `loops` is the sum of the plaquettes that start with the link u.
void update_subgroup(inout Matrix u, inout Matrix loops, int i, int j, inout Random random) {
  // The action sees only this part of the block, which is a multiple of an SU(2) matrix v.
  vec4 part = vec4(loops.e[4 * i] + conjugate(loops.e[4 * j]),
                   loops.e[3 * i + j] - conjugate(loops.e[3 * j + i]));
  float strength = length(part);
  vec4 v = strength > 1e-15 ? part / strength : su2_unit;
#ifdef HEAT_BATH
  vec4 new_v = draw_su2(beta / 3.0 * strength, v, random);
#else
  vec4 new_v = su2_adjoint(v);
#endif
  vec4 g = su2_times(new_v, su2_adjoint(v));
  rotate_rows(u, i, j, g);
  rotate_rows(loops, i, j, g);
}

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  Random random = site_random(global_index(centre));
  Matrix u = link(links_here, centre.half_index, mu);
  Matrix loops = plaquettes_of_link(u, mu, one);
  update_subgroup(u, loops, 0, 1, random);
  update_subgroup(u, loops, 1, 2, random);
  update_subgroup(u, loops, 0, 2, random);
  u = reunitarized(u);
  STORE_LINK(links, LINK_REALS, u);
}
