// The group SU(3) and its algebra of traceless anti-Hermitian matrices, as in
// src/gauge/su3.h.

#include "gpu/matrix.glsl"

complex trace(Matrix u) { return u.e[0] + u.e[4] + u.e[8]; }

// Re tr(a b^dagger)
real overlap(Matrix a, Matrix b) {
  real sum = zero;
  for (int i = 0; i < 9; ++i) sum += dot(a.e[i], b.e[i]);
  return sum;
}

void normalize_row(inout Matrix u, int row) {
  real norm2 = zero;
  for (int i = 0; i < 3; ++i) norm2 += dot(u.e[3 * row + i], u.e[3 * row + i]);
  for (int i = 0; i < 3; ++i) u.e[3 * row + i] *= inverse_root(norm2);
}

Matrix reunitarized(Matrix u) {
  normalize_row(u, 0);
  complex shared_part = complex(0);
  for (int i = 0; i < 3; ++i) shared_part = add_times(shared_part, conjugate(u.e[i]), u.e[3 + i]);
  for (int i = 0; i < 3; ++i) u.e[3 + i] = add_times(u.e[3 + i], -shared_part, u.e[i]);
  normalize_row(u, 1);
  rebuild_third_row(u);
  return u;
}

// The traceless anti-Hermitian part.
Matrix algebra_part(Matrix m) {
  Matrix x = times(0.5, add_times(m, -one, adjoint(m)));
  complex mean = trace(x) / 3;
  for (int i = 0; i < 3; ++i) x.e[4 * i] -= mean;
  return x;
}

// An element of the algebra takes two planes.
real4 algebra_plane(Matrix x, int plane) {
  return plane == 0 ? real4(x.e[1], x.e[2]) : real4(x.e[5], x.e[0].y, x.e[4].y);
}

Matrix algebra_from_planes(real4 p, real4 q) {
  return Matrix(complex[](complex(0, q.z), p.xy, p.zw,
                          -conjugate(p.xy), complex(0, q.w), q.xy,
                          -conjugate(p.zw), -conjugate(q.xy), complex(0, -q.z - q.w)));
}

#ifdef DOUBLE_MATH
const int exponential_terms = 28;
#else
const int exponential_terms = 18;
#endif

// exp(x) u, for an x in the algebra whose eigenvalues are at most 3 in modulus.
Matrix exponential_times(Matrix x, Matrix u) {
  // As x^3 = t x + d, Horner's rule for exp(x) - 1 needs only the factors c of 1, x and x^2.
  Matrix x2 = times(x, x);
  real t = trace(x2).x / 2;
  complex d = trace(times(x2, x)) / 3;
  complex c0 = complex(0), c1 = complex(0), c2 = complex(0);
  for (int n = exponential_terms; n > 0; --n) {
    real share = over(one, n);
    complex next_c0 = times(d, c2) * share;
    complex next_c1 = (c0 + complex(1, 0) + t * c2) * share;
    c2 = c1 * share;
    c1 = next_c1;
    c0 = next_c0;
  }
  Matrix change;
  for (int i = 0; i < 9; ++i) change.e[i] = add_times(times(c1, x.e[i]), c2, x2.e[i]);
  for (int i = 0; i < 3; ++i) change.e[4 * i] += c0;
  // Rounding exp(x) itself would lose the smallest changes, always in the same direction.
  return add_times(u, one, times(change, u));
}
