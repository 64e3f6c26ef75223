// The Wilson hopping term
//   H psi(x) = sum_mu (1 - g_mu) U_mu(x) psi(x + mu) + (1 + g_mu) U_mu(x - mu)^dagger psi(x - mu).
// In the DeGrand-Rossi basis g_mu = [0, E_mu; E_mu^dagger, 0], so (1 + s g_mu) psi is
// (h, s E_mu^dagger h) with h = upper + s E_mu lower, and the link need multiply only h.

#include "gpu/hop.glsl"
#include "gpu/operators/spin_projection.glsl"

HalfSpinor times(Matrix u, HalfSpinor h) {
  HalfSpinor result;
  for (int c = 0; c < PLANES / 2; ++c) {
    int first = c - c % 3;  // Of this source.
    real4 row = times(u.e[3 * (c % 3)], h.colour[first]);
    row = add_times(row, u.e[3 * (c % 3) + 1], h.colour[first + 1]);
    result.colour[c] = add_times(row, u.e[3 * (c % 3) + 2], h.colour[first + 2]);
  }
  return result;
}

void add_reconstructed(inout Vector sum, real weight, HalfSpinor h, int mu, real s) {
  // E_mu^dagger is -E_mu in space and E_mu in time.
  real lower_weight = weight * (mu == time_direction ? s : -s);
  for (int c = 0; c < PLANES / 2; ++c) {
    sum.plane[2 * c] += weight * h.colour[c];
    sum.plane[2 * c + 1] += lower_weight * spin_block(mu, h.colour[c]);
  }
}

// Adds (1 + s g_mu) link vector.
void add_hop(inout Vector sum, Hop hop, int mu, real s) {
  add_reconstructed(sum, hop.weight, times(hop.link, project(hop.vector, mu, s)), mu, s);
}

void add_direction(inout Vector sum, Site site, int source, int mu) {
  add_hop(sum, hop_from(site, source, mu, +1), mu, -dagger);
  add_hop(sum, hop_from(site, source, mu, -1), mu, +dagger);
}

// Written out, because some drivers will not unroll a loop this long.
Vector hopping(Site site, int source) {
  Vector sum = zero_vector();
  add_direction(sum, site, source, 0);
  add_direction(sum, site, source, 1);
  add_direction(sum, site, source, 2);
  add_direction(sum, site, source, 3);
  return sum;
}
