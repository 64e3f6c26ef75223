// The parts of M = mass + 1/2 sum_mu eta_mu(x) [U_mu(x) psi(x + mu) - U_mu(x - mu)^dagger psi(x - mu)].
// The phases are computed here, so that links stay in SU(3) and can be stored compressed.

#include "gpu/hop.glsl"

uniform real mass;

// eta_mu(x), with the sign that the adjoint gives the whole hopping term.
real phase(Site site, int mu) {
  int steps_before = (mu > 0 ? site.x.x : 0) + (mu > 1 ? site.x.y : 0) + (mu > 2 ? site.x.z : 0);
  return (steps_before & 1) == 0 ? dagger : -dagger;
}

// On the source whose planes begin at p.
complex row_times(Matrix u, int row, Vector v, int p) {
  complex sum = times(u.e[3 * row], v.plane[p].xy);
  sum = add_times(sum, u.e[3 * row + 1], v.plane[p].zw);
  return add_times(sum, u.e[3 * row + 2], v.plane[p + 1].xy);
}

void add_hop(inout Vector sum, real factor, Hop hop) {
  real weight = factor * hop.weight;
  for (int p = 0; p < PLANES; p += 2) {
    sum.plane[p].xy += weight * row_times(hop.link, 0, hop.vector, p);
    sum.plane[p].zw += weight * row_times(hop.link, 1, hop.vector, p);
    sum.plane[p + 1].xy += weight * row_times(hop.link, 2, hop.vector, p);
  }
}

void add_direction(inout Vector sum, Site site, int source, int mu, int steps, real factor,
                   LinkSampler here, LinkSampler there) {
  add_hop(sum, +factor * phase(site, mu), hop_from(site, source, mu, +steps, here, there));
  add_hop(sum, -factor * phase(site, mu), hop_from(site, source, mu, -steps, here, there));
}

// Adds `factor` times the difference over links that are `steps` long.
void add_derivative(inout Vector sum, Site site, int source, int steps, real factor,
                    LinkSampler here, LinkSampler there) {
  add_direction(sum, site, source, 0, steps, factor, here, there);
  add_direction(sum, site, source, 1, steps, factor, here, there);
  add_direction(sum, site, source, 2, steps, factor, here, there);
  add_direction(sum, site, source, 3, steps, factor, here, there);
}

Vector diagonal(Site site, Vector v) { return times(mass, v); }
Vector inverse_diagonal(Site site, Vector v) { return times(over(one, mass), v); }
