// M = C + i twist g5 - kappa H, where C is the clover term or 1. C commutes with g5, so
// (C + i twist g5)^-1 = (C^2 + twist^2)^-1 (C - i twist g5).
//   under HAS_CLOVER reads `clover_term` (C) and `clover_inverse` ((C^2 + twist^2)^-1)

#include "gpu/operators/hermitian_blocks.glsl"
#include "gpu/operators/wilson_hopping.glsl"

uniform real twist;

// (C + i a g5) v
Vector twisted(Site site, Vector v, real a) {
#ifdef HAS_CLOVER
  Vector result = times_clover_term(site.texel, v);
#else
  Vector result = v;
#endif
  EACH_PLANE result.plane[p] += (p % 2 == 0 ? a : -a) * times_i(v.plane[p]);
  return result;
}

Vector diagonal(Site site, Vector v) { return twisted(site, v, dagger * twist); }

Vector inverse_diagonal(Site site, Vector v) {
  v = twisted(site, v, -dagger * twist);
#ifdef HAS_CLOVER
  return TIMES_BLOCKS(clover_inverse, site.texel, v);
#else
  return times(over(one, 1 + twist * twist), v);
#endif
}
