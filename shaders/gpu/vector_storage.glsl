// Loads and stores of vectors in each precision. The host gives each field of a pass a macro
// `name(texel, source)` or `name(vector)` that calls the right one, so kernels never ask.

#include "gpu/vector.glsl"

Scaled load(sampler2DArray field, ivec2 texel, int source) {
  Vector v;
  EACH_PLANE v.plane[p] = read_plane(field, texel, source * PLANES + p);
  return Scaled(v, one);
}

#define STORE_SINGLE(target, v) EACH_PLANE WRITE_FLOATS(target, p, v.plane[p])

// Half precision: 16-bit fractions of the site's largest component.
Scaled load(sampler2DArray fractions, sampler2DArray scales, ivec2 texel, int source) {
  return Scaled(load(fractions, texel, source).value, read_plane(scales, texel, source).x);
}

// Leaves the fractions in v.
float split_off_scale(inout Vector v) {
  vec4 largest = vec4(1e-30);
  EACH_PLANE largest = max(largest, abs(vec4(v.plane[p])));
  float scale = max(max(largest.x, largest.y), max(largest.z, largest.w));
  v = times(real(1.0 / scale), v);
  return scale;
}

#define STORE_HALF(to, scales, v) WRITE(scales, 0, vec4(split_off_scale(v))); STORE_SINGLE(to, v)

#ifdef DOUBLE_MATH
Scaled load(usampler2DArray field, ivec2 texel, int source) {
  Vector v;
  EACH_PLANE v.plane[p] = read_plane(field, texel, source * PLANES + p);
  return Scaled(v, one);
}

#define STORE_DOUBLE(target, v) EACH_PLANE WRITE_DOUBLES(target, p, v.plane[p])
#endif
