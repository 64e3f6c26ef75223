// C = 1 - strength sum_{mu < nu} g_mu g_nu F_munu. Within a chirality that is 1 + i sum_k s_k G_k,
// with the Pauli matrices s_k and sums G_k of a magnetic and an electric field.
//   writes `term`

#include "fermion/block_planes.glsl"
#include "gauge/clover_leaves.glsl"

uniform real strength;
uniform real strength_in_time;
// Up to this depth in time the field strength vanishes.
uniform real boundary_depth;

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  real weight = depth_in_time(centre) < boundary_depth ? zero : one / 8;
  Matrix g[3] = Matrix[](zero_matrix(), zero_matrix(), zero_matrix());
  for (int plane = 0; plane < unknown(6); ++plane) {
    int k = plane % 3;
    bool electric = plane >= 3;
    Matrix q = clover_leaves(electric ? k : (k + 1) % 3, electric ? time_direction : (k + 2) % 3);
    Matrix f = add_times(q, -one, adjoint(q));
    real signed_weight = (electric && slice < 3) != (k == 1) ? -weight : weight;
    signed_weight *= electric ? strength_in_time : strength;
    for (int n = 0; n < 3; ++n) g[n] = add_times(g[n], n == k ? signed_weight : zero, f);
  }

  for (int i = 0; i < 9; ++i) {
    int row = 2 * (i / 3), column = 2 * (i % 3);
    complex unit = complex(row == column ? one : zero, 0);
    set_element(row, column, unit + times_i(g[2].e[i]));
    set_element(row, column + 1, times_i(g[0].e[i]) + g[1].e[i]);
    set_element(row + 1, column, times_i(g[0].e[i]) - g[1].e[i]);
    set_element(row + 1, column + 1, unit - times_i(g[2].e[i]));
  }
  STORE_BLOCK(term, slice);
}
