// Updates the links of one direction in each of three SU(2) subgroups (Cabibbo and Marinari): by heat
// bath if HEAT_BATH is defined, and else by over-relaxation.
//   writes `links`

#include "gpu/block.glsl"
#include "gauge/staples.glsl"
#include "gauge/su2.glsl"
#include "gauge/su3.glsl"
#include "gauge/subgroups.glsl"

uniform float beta;

// `loops` is the sum of the plaquettes that start with the link u.
void update_subgroup(inout Matrix u, inout Matrix loops, int i, int j, inout Random random) {
  vec4 part = subgroup_part(loops, i, j);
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
