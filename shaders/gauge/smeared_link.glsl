// Moves each link towards its `sum` of staples: by an exponential if STOUT is defined, and else by
// projecting a mixture of the two to SU(3). A slice is a direction.
//   writes `smeared`

#include "gauge/su3.glsl"
#include "gauge/subgroups.glsl"
#include "gpu/link_storage.glsl"

uniform real staple_weight;

#ifdef STOUT

Matrix smeared_link(Matrix u, Matrix staples, int mu) {
  return exponential_times(algebra_part(times(times(staple_weight, staples), adjoint(u))), u);
}

#else

uniform real link_weight;
// 3 leaves the time links as they are.
uniform real directions;
uniform real most_sweeps;

#ifdef DOUBLE_MATH
const real negligible_change2 = 1e-29;
#else
const real negligible_change2 = 1e-12;
#endif

Matrix smeared_link(Matrix u, Matrix staples, int mu) {
  if (mu >= int(directions) || overlap(u, u) == zero) return u;
  Matrix w = reunitarized(u);
  Matrix product = times(w, adjoint(add_times(times(link_weight, u), staple_weight, staples)));
  real change2 = one;
  for (int n = 0; n < int(most_sweeps) && change2 > negligible_change2; ++n) {
    change2 = raise_trace(w, product);
  }
  return reunitarized(w);
}

#endif

void kernel(ivec2 texel, int mu) {
  Matrix u = smeared_link(load_link(links_here, 18, texel, mu), load_link(sum_here, 18, texel, mu), mu);
  STORE_LINK(smeared, 18, u);
}
