// All of the linear algebra, fused with an operator's stencil if the pass has one:
//   result       = factor * stencil + the sum of factor * field over TERMS
//   accumulator  = accumulator + the sum of factor * field over INCREMENTS
//   site_sums    = result^dagger dot_with and |result|^2, for a reduction to add up
// Every load comes before every store, so a field may be both read and written.

#include "gpu/coefficient.glsl"
#include "gpu/site.glsl"
#include "gpu/vector_storage.glsl"

void kernel(ivec2 texel, int source) {
#define ADD(sum, factor, field) sum = add_times(sum, factor, field(texel, source));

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

#if defined(dot_with)
  Scaled other = dot_with(texel, source);
  real4 sums_here =
      real4(other.scale * complex_dot(result, other.value), real_dot(result, result), 0);
  WRITE_REALS(site_sums, 0, sums_here);
#elif defined(NORM2)
  real4 sums_here = real4(real_dot(result, result), 0, 0, 0);
  WRITE_REALS(site_sums, 0, sums_here);
#endif

#ifdef INCREMENTS
  store_accumulator(accumulated);
#endif
  store_result(result);
}
