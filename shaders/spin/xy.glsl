// The XY model, by Metropolis. A cell is one angle, in units of 2^-32 turns.

#include "gpu/elementary.glsl"
#include "gpu/random.glsl"
#include "spin/board.glsl"

uniform float temperature;
// A proposal turns the spin by this, times an odd number between -2^15 and 2^15.
uniform int stride;

float bond_energy(uint a, uint b) { return -cosine(a - b); }
vec2 moment(uint angle) { return vec2(cosine(angle), sine(angle)); }

uint updated(uint own, uvec4 around, inout Random random) {
  uvec4 words = random_block(random);
  uint proposal = own + uint(((int(words.x) >> 16) | 1) * stride);
  float cost = 0.0;
  for (int n = 0; n < 4; ++n) cost += bond_energy(proposal, around[n]) - bond_energy(own, around[n]);
  return cost <= -temperature * logarithm(to_uniform(words).y) ? proposal : own;
}
