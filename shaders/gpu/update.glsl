// All of the linear algebra, fused with an operator's stencil if the pass has one:
//   result       = factor * stencil + the sum of factor * field over TERMS
//   accumulator  = accumulator + the sum of factor * field over INCREMENTS
//   sums         = result^dagger dot_with, and |result|^2 + the sum of factor * |field|^2 over SQUARES
// The pass adds up its sums under ADDS_UP, and otherwise leaves them in site_sums for a reduction.
// Every load comes before every store, so a field may be read back at its own site. Ghosts are left alone.

#include "gpu/block.glsl"
#include "gpu/coefficient.glsl"
#include "gpu/vector_storage.glsl"

// Returns (Re dot, Im dot, norm2, 0).
real4 update_site(ivec2 texel, int source) {
#define TERM(factor, field) result = add_times(result, factor, field(texel, source));
#define INCREMENT(factor, field) accumulated = add_times(accumulated, factor, field(texel, source));
#define SQUARE(factor, field) sums_here.z += factor * squared_norm(field(texel, source));

#ifdef HAS_STENCIL
  Vector result = times(STENCIL_FACTOR, stencil(texel, source));
#else
  Vector result = zero_vector();
#endif
  TERMS

#ifdef INCREMENTS
  Vector accumulated = unscaled(accumulator(texel, source));
  INCREMENTS
#endif

  real4 sums_here = real4(0, 0, real_dot(result, result), 0);
  SQUARES
#ifdef dot_with
  Scaled other = dot_with(texel, source);
  sums_here.xy = other.scale * complex_dot(result, other.value);
#endif

#ifdef INCREMENTS
  store_accumulator(accumulated);
#endif
  store_result(result);
  return sums_here;
}

#ifdef HALO_DEPTH
// The pass runs twice: with 0 while the ghosts travel, then with 1 for the sites that need them.
uniform int at_surface;

bool is_due(ivec2 texel) {
  return is_own(texel) && is_near_ghosts(texel, HALO_DEPTH) == (at_surface == 1);
}
#else
bool is_due(ivec2 texel) { return is_own(texel); }
#endif

void kernel(ivec2 texel, int source) {
#if defined(ADDS_UP)
  real4 sums_here = real4(0);
  if (is_site(texel) && is_due(texel)) sums_here = update_site(texel, source);
  add_to_total(sums_here);
#else
#if defined(IS_BLOCK) && !defined(SKIPS_LATE)
  if (!is_due(texel)) SKIP;
#endif
  real4 sums_here = update_site(texel, source);
#ifdef SKIPS_LATE
  if (!is_due(texel)) SKIP;
#endif
#if defined(dot_with)
  WRITE_REALS(site_sums, 0, sums_here);
#elif defined(NORM2_ONLY)
  WRITE_REALS(site_sums, 0, sums_here.zwww);
#endif
#endif
}
