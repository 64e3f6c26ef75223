// Two complex Gaussian numbers with a mean squared modulus of 1, by Box and Muller's method.

#include "gpu/block.glsl"
#include "gpu/elementary.glsl"
#include "gpu/random.glsl"

Random random_at(ivec2 texel) { return site_random(global_index(site_at(texel))); }

vec4 gaussian_pair(inout Random random) {
  uvec4 words = random_block(random);
  vec4 u = to_uniform(words);
  vec2 radii = sqrt(abs(vec2(logarithm(u.x), logarithm(u.z))));
  return radii.xxyy * vec4(cosine(words.y), sine(words.y), cosine(words.w), sine(words.w));
}
