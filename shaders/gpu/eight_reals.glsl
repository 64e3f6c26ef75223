// An SU(3) matrix as eight numbers in [-1, 1], with no singular case: the unit matrix is all zeros,
// and a rounding error is never magnified more than a few times.
//
// The first row is phase * (1 - |p|^2, 2 p) / (1 + |p|^2), with p in the unit ball of C^2. The
// reflection in (1, p) takes (1, 0, 0) to that row up to a phase, so it takes the second row to
// (0, s) with s a unit vector in C^2. The phase and s are stored through the quarter angle below.

#include "gpu/matrix.glsl"

// The unit vector (cos a, n sin a) from tan(a / 4) n.
real4 from_quarter_angle(real4 q) {
  real w = 2 / (1 + dot(q.yzw, q.yzw));  // 1 + cos(a / 2)
  return real4(2 * (w - 1) * (w - 1) - 1, 2 * (w - 1) * w * q.yzw);
}

real4 to_quarter_angle(real4 v) {
  real sine = length(v.yzw);
  // Each half-angle formula is used where it does not cancel.
  real larger = sqrt((1 + abs(v.x)) / 2);
  real smaller = sine / (2 * larger);
  real tangent = v.x >= 0 ? smaller / (1 + larger) : larger / (1 + smaller);
  return sine > 1e-18 ? real4(0, v.yzw * (tangent / sine)) : real4(0, tangent, 0, 0);
}

Matrix from_eight_reals(real4 p, real4 angles) {
  complex phase = from_quarter_angle(real4(0, angles.x, 0, 0)).xy;
  real4 s = from_quarter_angle(angles);
  real k = 2 / (1 + dot(p, p));
  complex along = -k * complex(dot(p, s), dot(times_i(p), s));
  real4 first = times(k * phase, p);
  real4 second = add_times(s, along, p);

  Matrix u;
  u.e[0] = (k - 1) * phase;
  u.e[1] = first.xy;
  u.e[2] = first.zw;
  u.e[3] = along;
  u.e[4] = second.xy;
  u.e[5] = second.zw;
  rebuild_third_row(u);
  return u;
}

void to_eight_reals(Matrix u, out real4 p, out real4 angles) {
  real size = length(u.e[0]);
  complex phase = size > 1e-18 ? u.e[0] / size : complex(1, 0);
  p = times(conjugate(phase) / (1 + size), real4(u.e[1], u.e[2]));
  angles = to_quarter_angle(add_times(real4(u.e[4], u.e[5]), -u.e[3], p));
  angles.x = to_quarter_angle(real4(phase, 0, 0)).y;
}
