// The numbers that a kernel computes with: double if DOUBLE_MATH is defined, else single. A real4
// is one plane of a field, and holds two complex numbers.

#ifdef DOUBLE_MATH
#define real double
#define complex dvec2
#define real4 dvec4
#else
#define real float
#define complex vec2
#define real4 vec4
#endif

const real zero = real(0);
const real one = real(1);

complex conjugate(complex a) { return complex(a.x, -a.y); }
complex times_i(complex a) { return complex(-a.y, a.x); }
real4 times_i(real4 a) { return real4(-a.y, a.x, -a.w, a.z); }

complex times(complex a, complex b) { return a.x * b + a.y * times_i(b); }
real4 times(complex a, real4 b) { return a.x * b + a.y * times_i(b); }

// sum + a b, grouped so that it is a chain of fused multiply-adds.
complex add_times(complex sum, complex a, complex b) { return (sum + a.x * b) + a.y * times_i(b); }
real4 add_times(real4 sum, complex a, real4 b) { return (sum + a.x * b) + a.y * times_i(b); }

// GLSL promises no more than single precision for these, even on doubles, and some drivers give no
// more. One step of third order mends that. Division by a constant is left to the compiler.
#ifdef DOUBLE_MATH
real inverse_of(real x) {
  real y = one / x;
  real miss = one - x * y;
  return y + y * (miss + miss * miss);
}

real inverse_root(real x) {
  real y = inversesqrt(x);
  real miss = one - (x * y) * y;
  return y + y * miss * (0.5 + 0.375 * miss);
}

real square_root(real x) { return x > 0 ? x * inverse_root(x) : zero; }
#define over(a, b) ((a) * inverse_of(b))
#else
#define inverse_root inversesqrt
#define square_root sqrt
#define over(a, b) ((a) / (b))
#endif
