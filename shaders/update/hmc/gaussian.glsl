// Two complex Gaussian numbers with a mean squared modulus of 1, by Box and Muller's method.

#include "gpu/elementary.glsl"
#include "gpu/random.glsl"
#include "gpu/site.glsl"

Random random_at(ivec2 texel) {
  Site site = site_at(texel);
  return site_random(uint(2 * site.half_index + (site.x.x & 1)));
}

vec4 gaussian_pair(inout Random random) {
  uvec4 words = random_block(random);
  vec4 u = to_uniform(words);
  vec2 radii = sqrt(abs(vec2(logarithm(u.x), logarithm(u.z))));
  return radii.xxyy * vec4(cosine(words.y), sine(words.y), cosine(words.w), sine(words.w));
}
