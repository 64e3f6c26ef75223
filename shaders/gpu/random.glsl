// The random numbers of one site, four words at a time: as in src/lattice/site_random.h.
// They come from the LCG if USE_LCG is defined, from TEA if TEA_ROUNDS is, and else from Philox.

#include "gpu/random_generators.glsl"

// RandomStream::words()
uniform uvec4 stream;

struct Random {
  uint site;
  // The LCG's last number, which the kernel loads and stores. For the others, the blocks drawn.
  uint state;
};

Random site_random(uint site) { return Random(site, 0u); }

uvec4 random_block(inout Random random) {
#if defined(USE_LCG)
  uvec4 block;
  for (int i = 0; i < 4; ++i) block[i] = random.state = lcg(random.state);
  return block;
#elif defined(TEA_ROUNDS)
  uvec2 first = stream.xy + uvec2(random.site, 2u * random.state++);
  return uvec4(tea(first, tea_key, TEA_ROUNDS), tea(first + uvec2(0, 1), tea_key, TEA_ROUNDS));
#else
  return philox(uvec4(random.site, stream.zw, random.state++), stream.xy);
#endif
}

// In (0, 1], since the largest words round up.
vec4 to_uniform(uvec4 words) { return (vec4(words) + 0.5) * (1.0 / 4294967296.0); }
