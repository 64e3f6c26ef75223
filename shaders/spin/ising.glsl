// The Ising model, by heat bath. A set bit is a spin that points up.

#include "gpu/random.glsl"
#include "spin/board.glsl"

// A spin with 0, 1, 3 or 4 neighbours up goes up if its random word is below these.
uniform uvec4 thresholds;

uint threshold(uint ups) {
  uint below_half = ups == 0u ? thresholds.x : thresholds.y;
  uint above_half = ups == 3u ? thresholds.z : thresholds.w;
  uint uneven = ups < 2u ? below_half : above_half;
  return ups == 2u ? 1u << 31 : uneven;
}

uint updated(uint own, uvec4 around, inout Random random) {
  // Hexadecimal digit n of counts[i] says how many neighbours are up in band 4 n + i.
  uvec4 counts = uvec4(0);
  for (int n = 0; n < 4; ++n) counts += (uvec4(around[n]) >> uvec4(0, 1, 2, 3)) & 0x11111111u;

  uint cell = 0u;
  for (int first = 0; first < BANDS; first += 4) {
    uvec4 words = random_block(random);
    uvec4 ups = (counts >> first) & 7u;
    for (int i = 0; i < 4; ++i) cell |= words[i] < threshold(ups[i]) ? 1u << (first + i) : 0u;
  }
  return cell & all_bands;
}

// OpenGL 3.3 has no bitCount.
int ones(uint bits) {
  bits -= (bits >> 1) & 0x55555555u;
  bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
  return int((((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);
}

// Both summed over the bands.
float bond_energy(uint a, uint b) { return float(2 * ones(a ^ b) - BANDS); }
vec2 moment(uint cell) { return vec2(2 * ones(cell) - BANDS, 0); }
