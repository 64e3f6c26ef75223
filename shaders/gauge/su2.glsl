// SU(2) matrices, held as their first row (a, b); the second is (-b*, a*). As in
// src/gauge/su2.h.

#include "gpu/elementary.glsl"
#include "gpu/random.glsl"
#include "gpu/real.glsl"

const vec4 su2_unit = vec4(1, 0, 0, 0);

// A uniform, so that the loop is not unrolled.
uniform float most_trials;

vec4 su2_adjoint(vec4 g) { return vec4(g.x, -g.yzw); }

vec4 su2_times(vec4 g, vec4 h) {
  return add_times(times(g.xy, h), g.zw, vec4(-conjugate(h.zw), conjugate(h.xy)));
}

// One try at drawing depth = 1 - Re a; negative if it fails.
float try_depth(float alpha, uvec4 words) {
  vec4 r = to_uniform(words);
  float exponential = -logarithm(r.x);
  if (alpha < 0.7) {
    float depth = 2.0 * r.y;
    return r.w * r.w <= depth * (2.0 - depth) && alpha * depth <= exponential ? depth : -1.0;
  }
  float c = cosine(words.y);
  float depth = (exponential - c * c * logarithm(r.z)) / alpha;
  return r.w * r.w <= 1.0 - depth / 2.0 ? depth : -1.0;
}

// Draws g with the weight exp(alpha Re a). If every trial fails, it returns `fallback`.
vec4 draw_su2(float alpha, vec4 fallback, inout Random random) {
  float depth = -1.0;
  for (int n = 0; n < most_trials && depth < 0.0; ++n) {
    depth = try_depth(alpha, random_block(random));
  }
  if (depth < 0.0) return fallback;

  uvec4 words = random_block(random);
  float height = 2.0 * to_uniform(words).x - 1.0;
  float width = sqrt((1.0 - height) * (1.0 + height));
  vec3 axis = vec3(height, width * cosine(words.y), width * sine(words.y));
  return vec4(1.0 - depth, sqrt(depth * (2.0 - depth)) * axis);
}
