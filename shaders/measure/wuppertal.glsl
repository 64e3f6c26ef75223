// One step of Wuppertal smearing, over two sites if TWO_STEPS is defined. A slice is a source.
//   reads the links and `quarks`; writes `smeared`

#include "gauge/links.glsl"
#include "gpu/vector_storage.glsl"

uniform real alpha;

Vector times(Matrix u, Vector v) {
  Vector result;
#if PLANES == 2
  complex rows[3];
  for (int c = 0; c < 3; ++c) {
    rows[c] = add_times(add_times(times(u.e[3 * c], v.plane[0].xy), u.e[3 * c + 1], v.plane[0].zw),
                        u.e[3 * c + 2], v.plane[1].xy);
  }
  result.plane[0] = real4(rows[0], rows[1]);
  result.plane[1] = real4(rows[2], 0, 0);
#else
  EACH_PLANE {
    int row = 3 * (p / 2), chirality = p % 2;
    result.plane[p] = add_times(add_times(times(u.e[row], v.plane[chirality]), u.e[row + 1], v.plane[chirality + 2]),
                                u.e[row + 2], v.plane[chirality + 4]);
  }
#endif
  return result;
}

void kernel(ivec2 texel, int source) {
  look_around(texel);
  int x = centre.half_index;
  Vector sum = load(quarks_here, texel, source).value;
  for (int mu = 0; mu < unknown(3); ++mu) {
    int ahead = x + offset(mu, 1), behind = x + offset(mu, -1);
#ifdef TWO_STEPS
    int far_behind = x + offset(mu, -2);
    Vector next = times(link(links_there, ahead, mu), load(quarks_here, texel_at(x + offset(mu, 2)), source).value);
    Vector last = times(adjoint(link(links_here, far_behind, mu)), load(quarks_here, texel_at(far_behind), source).value);
#else
    Vector next = load(quarks_there, texel_at(ahead), source).value;
    Vector last = load(quarks_there, texel_at(behind), source).value;
#endif
    sum = add_times(sum, alpha, times(link(links_here, x, mu), next));
    sum = add_times(sum, alpha, times(adjoint(link(links_there, behind, mu)), last));
  }
  sum = times(over(one, one + 6 * alpha), sum);
  EACH_PLANE WRITE_REALS(smeared, p, sum.plane[p]);
}
