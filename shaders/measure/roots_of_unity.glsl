// Z2 or Z4 noise on some times, spins and colours; -1 stands for all. A slice is a source.
//   writes `noise`

#include "gpu/block.glsl"
#include "gpu/planes.glsl"
#include "gpu/random.glsl"

uniform real order;
uniform real only_time;
uniform real only_spin;
uniform real only_colour;
uniform real spacing;

const int spins = COMPONENTS / 3;

bool takes(real only, int index) { return only < zero || int(only) == index; }

complex component(uint word, int i) {
  if (i >= COMPONENTS || !takes(only_spin, i % spins) || !takes(only_colour, i / spins)) return complex(0);
  uint quarter_turns = (int(order) == 2 ? 2u * word : word) & 3u;
  complex root = (quarter_turns & 1u) == 0u ? complex(1, 0) : complex(0, 1);
  return quarter_turns < 2u ? root : -root;
}

void kernel(ivec2 texel, int source) {
  Site site = site_at(texel);
  ivec4 x = global_coordinates(site);
  real weight = takes(only_time, x.w) && ((x.x | x.y | x.z) & (int(spacing) - 1)) == 0 ? one : zero;
  Random random = Random(global_index(site), uint(source * PLANES / 2));
  for (int p = 0; p < PLANES; p += 2) {
    uvec4 words = random_block(random);
    real4 first = weight * real4(component(words.x, 2 * p), component(words.y, 2 * p + 1));
    real4 second = weight * real4(component(words.z, 2 * p + 2), component(words.w, 2 * p + 3));
    WRITE_REALS(noise, p, first);
    WRITE_REALS(noise, p + 1, second);
  }
}
