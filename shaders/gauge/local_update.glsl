// Updates the links of one direction in each of three SU(2) subgroups (Cabibbo and Marinari): by heat
// bath if HEAT_BATH is defined, and else by over-relaxation. With a TABLE, the action has rectangles.
//   writes `links`

#include "gpu/block.glsl"
#include "gauge/staples.glsl"
#include "gauge/su2.glsl"
#include "gauge/su3.glsl"
#include "gauge/subgroups.glsl"

uniform float beta;

#ifdef TABLE
#include "gauge/rectangles.glsl"

// Relative to that of the plaquettes.
uniform float rectangle_weight;
// Only the links of one class change; see class_of_link() in src/gauge/heat_bath.cpp.
uniform float link_class;
uniform float shades;

int class_of_link(int mu) {
#ifdef IS_BLOCK
  ivec4 lattice = LATTICE_EXTENTS;
#else
  ivec4 lattice = extents;
#endif
  ivec4 x = global_coordinates(centre);
  int along = 0, shade = 0;
  for (int nu = 0; nu < 4; ++nu) {
    bool is_left_over = lattice[nu] % 4 == 2 && x[nu] >= lattice[nu] - 2;
    along += nu == mu ? x[nu] & 1 : 0;
    shade += nu == mu ? 0 : is_left_over ? 2 : (x[nu] >> 1) & 1;
  }
  return along + 2 * (shade % int(shades));
}
#endif

// `loops` is the weighted sum of the loops that start with the link u.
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

void update_link(inout Matrix u, Matrix loops, inout Random random) {
  update_subgroup(u, loops, 0, 1, random);
  update_subgroup(u, loops, 1, 2, random);
  update_subgroup(u, loops, 0, 2, random);
  u = reunitarized(u);
}

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  Random random = site_random(global_index(centre));
  Matrix u = link(links_here, centre.half_index, mu);
#ifdef TABLE
  if (class_of_link(mu) == int(link_class)) {
    update_link(u, add_times(plaquettes_of_link(u, mu, one), rectangle_weight, rectangles_of_link(u, mu)), random);
  }
#else
  update_link(u, plaquettes_of_link(u, mu, one), random);
#endif
  STORE_LINK(links, LINK_REALS, u);
}
