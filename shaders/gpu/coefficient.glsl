// Factors made of a constant and ratios of earlier sums, which never leave the device.
//   reads `sums`: texel n holds (Re dot, Im dot, norm2) of sum n, and layer 1 what single
//   precision rounded off

#include "gpu/real.glsl"

uniform complex constants[FACTORS];
// Numerator and denominator of up to two ratios, each as 4 * texel + part.
uniform ivec4 ratios[FACTORS];

real unit_factor(int n) { return one; }
real constant_factor(int n) { return constants[n].x; }
complex complex_constant_factor(int n) { return constants[n]; }

#ifdef HAS_SUMS

#ifdef ADDS_UP  // The pass writes another texel of the same ring.
vec4 ring_at(int slot, int layer) { return imageLoad(totals, ivec3(slot, 0, layer)); }
#else
vec4 ring_at(int slot, int layer) { return texelFetch(sums, ivec3(slot, 0, layer), 0); }
#endif

real4 sum_at(int code) {
  real4 sum = real4(ring_at(code >> 2, 0));
#ifdef DOUBLE_MATH
  sum += real4(ring_at(code >> 2, 1));
#endif
  return sum;
}

// The parts are norm2, dot, its conjugate and its real part, in that order.
complex part_of_sum(int code) {
  real4 sum = sum_at(code);
  int part = code & 3;
  return complex(part == 0 ? sum.z : sum.x, part == 1 ? sum.y : part == 2 ? -sum.y : zero);
}

// Dividing by zero gives zero, so that a solver which has converged exactly stays where it is.
real real_ratio(ivec2 codes) {
  real denominator = part_of_sum(codes.y).x;
  return denominator == 0 ? zero : over(part_of_sum(codes.x).x, denominator);
}

complex complex_ratio(ivec2 codes) {
  complex denominator = part_of_sum(codes.y);
  real size = max(abs(denominator.x), abs(denominator.y));
  if (size == 0) return complex(0);
  denominator = over(denominator, size);  // Its square might not fit.
  return over(times(over(part_of_sum(codes.x), size), conjugate(denominator)), dot(denominator, denominator));
}

real real_factor(int n) { return constants[n].x * real_ratio(ratios[n].xy); }
complex complex_factor(int n) { return times(constants[n], complex_ratio(ratios[n].xy)); }
complex two_ratio_factor(int n) { return times(complex_factor(n), complex_ratio(ratios[n].zw)); }

#endif
