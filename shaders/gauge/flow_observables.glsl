// What the plane of `direction` and time, and its dual, add to the energy by plaquettes, to the
// energy by clovers, and to 4 pi^2 times the topological charge.
//   writes `addends`

#include "gauge/clover_leaves.glsl"
#include "gauge/su3.glsl"

// Each counts from this depth in time on.
uniform real energy_depth;
uniform real charge_depth;

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  Matrix q = clover_leaves((direction + 1) % 3, (direction + 2) % 3);
  Matrix dual_q = clover_leaves(direction, time_direction);
  Matrix f = times(0.25, algebra_part(q));
  Matrix dual_f = times(0.25, algebra_part(dual_q));
  real by_plaquettes = ((12 - trace(q).x) + (12 - trace(dual_q).x)) / 2;
  real by_clovers = overlap(f, f) + overlap(dual_f, dual_f);
  int depth = depth_in_time(centre);
  vec2 energies = depth < energy_depth ? vec2(0) : vec2(by_plaquettes, by_clovers);
  WRITE(addends, 0, vec4(energies, depth < charge_depth ? 0.0 : overlap(f, dual_f), 0));
}
