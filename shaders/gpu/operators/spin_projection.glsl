// The half of a Wilson vector that a hop carries; wilson_hopping.glsl has the formula.

#include "gpu/vector.glsl"

// A half-Wilson vector: both spins of a colour in each plane.
struct HalfSpinor {
  real4 colour[PLANES / 2];
};

// E_mu on two spins.
real4 spin_block(int mu, real4 s) {
  if (mu == 0) return times_i(s.zwxy);
  if (mu == 1) return real4(-s.zw, s.xy);
  if (mu == 2) return times_i(real4(s.xy, -s.zw));
  return s;
}

HalfSpinor project(Vector psi, int mu, real s) {
  HalfSpinor h;
  for (int c = 0; c < PLANES / 2; ++c) h.colour[c] = psi.plane[2 * c] + s * spin_block(mu, psi.plane[2 * c + 1]);
  return h;
}
