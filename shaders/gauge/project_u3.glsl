// smeared = V (V^dagger V)^(-1/2), by Newton's iteration V <- (g V + V^-dagger / g) / 2.
// Under PULLS_BACK, `smeared` is instead `sum` plus the derivative by V of what has `derivative` by that.
//   reads `links_here`

#include "gpu/link_storage.glsl"

// A uniform, so that the loop is not unrolled.
uniform real newton_steps;

real norm2(Matrix u) {
  real sum = zero;
  for (int i = 0; i < 9; ++i) sum += dot(u.e[i], u.e[i]);
  return sum;
}

// The conjugate cofactors, divided by the conjugate determinant.
Matrix inverse_adjoint(Matrix u) {
  Matrix cofactors;
  for (int i = 0; i < 9; ++i) {
    int row1 = 3 * ((i / 3 + 1) % 3), row2 = 3 * ((i / 3 + 2) % 3);
    int column1 = (i + 1) % 3, column2 = (i + 2) % 3;
    cofactors.e[i] = times(u.e[row1 + column1], u.e[row2 + column2]) -
                     times(u.e[row1 + column2], u.e[row2 + column1]);
  }
  complex det = complex(0);
  for (int i = 0; i < 3; ++i) det = add_times(det, u.e[i], cofactors.e[i]);
  for (int i = 0; i < 9; ++i) u.e[i] = over(times(conjugate(cofactors.e[i]), det), dot(det, det));
  return u;
}

void kernel(ivec2 texel, int mu) {
  Matrix v = load_link(links_here, 18, texel, mu);
#ifdef PULLS_BACK
  Matrix change = load_link(derivative_here, 18, texel, mu);
#endif
  // The zero links of an open boundary stay zero.
  int steps = norm2(v) > 0 ? int(newton_steps) : 0;
  for (int n = 0; n < steps; ++n) {
    Matrix partner = inverse_adjoint(v);
    // Giving both the same norm makes even a nearly singular V converge in a few steps.
    real g = square_root(square_root(over(norm2(partner), norm2(v))));
    v = add_times(times(0.5 * g, v), over(one, 2 * g), partner);
#ifdef PULLS_BACK
    change = add_times(times(0.5 * g, change), -over(one, 2 * g), times(times(partner, adjoint(change)), partner));
#endif
  }
#ifdef PULLS_BACK
  v = add_times(load_link(sum_here, 18, texel, mu), one, change);
#endif
  STORE_LINK(smeared, 18, v);
}
