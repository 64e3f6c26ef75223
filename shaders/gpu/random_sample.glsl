// Draws as many blocks as `words` has planes, with the texel's number as the site.
//   reads `states` for the LCG; writes `words`

#include "gpu/random.glsl"

uniform int width;

void kernel(ivec2 texel, int slice) {
  Random random = site_random(uint(texel.x + width * texel.y));
#ifdef USE_LCG
  random.state = texelFetch(states, ivec3(texel, 0), 0).x;
#endif
  for (int p = 0; p < BLOCKS; ++p) WRITE(words, p, random_block(random));
}
