// M = C - kappa H, with C = 1 - kappa csw sum_{mu < nu} g_mu g_nu F_munu
//   reads `clover_term` (C) and `clover_inverse` (C^-1)

#include "gpu/operators/hermitian_blocks.glsl"
#include "gpu/operators/wilson_hopping.glsl"

Vector diagonal(Site site, Vector v) { return times_clover_term(site.texel, v); }
Vector inverse_diagonal(Site site, Vector v) { return TIMES_BLOCKS(clover_inverse, site.texel, v); }
