// Loads and stores of vectors in each precision. The host gives each field of a pass a macro
// `name(texel, source)` or `name(vector)` that calls the right one, so kernels never ask.

#include "gpu/vector.glsl"

Scaled load(sampler2DArray field, ivec2 texel, int source) {
  Vector v;
  EACH_PLANE v.plane[p] = read_plane(field, texel, source * PLANES + p);
  return Scaled(v, one);
}

#define STORE_SINGLE(target, v) EACH_PLANE WRITE_FLOATS(target, p, v.plane[p])
// These fill a Scaled, whose scale is 1, from what the same invocation will store over.
#define RELOAD_SINGLE(target, v) EACH_PLANE v.value.plane[p] = real4(READ_BACK(target, p))

// Half precision keeps 16-bit fractions of a scale, which is about the site's largest component.
float largest_component(Vector v) {
  vec4 largest = vec4(1e-30);
  EACH_PLANE largest = max(largest, abs(vec4(v.plane[p])));
  return max(max(largest.x, largest.y), max(largest.z, largest.w));
}

#if PLANES == 2  // A staggered vector has a channel to spare, for the logarithm of its scale.

const float widest_exponent = 128.0;

Scaled take_own_scale(Scaled v) {
  v.scale = real(exp2(widest_exponent * float(v.value.plane[1].z)));
  v.value.plane[1].zw = complex(0);
  return v;
}

Scaled load_half(sampler2DArray fractions, ivec2 texel, int source) {
  return take_own_scale(load(fractions, texel, source));
}

Vector with_own_scale(Vector v) {
  float code = ceil(log2(largest_component(v)) * (32767.0 / widest_exponent)) / 32767.0;
  v = times(real(exp2(-widest_exponent * code)), v);
  v.plane[1].z = code;
  return v;
}

#define STORE_HALF(to, v) v = with_own_scale(v); STORE_SINGLE(to, v)
#define RELOAD_HALF(from, v) RELOAD_SINGLE(from, v); v = take_own_scale(v)

#else

Scaled load_half(sampler2DArray fractions, sampler2DArray scales, ivec2 texel, int source) {
  return Scaled(load(fractions, texel, source).value, read_plane(scales, texel, source).x);
}

// Leaves the fractions in v.
float split_off_scale(inout Vector v) {
  float scale = largest_component(v);
  v = times(real(1.0 / scale), v);
  return scale;
}

#define STORE_HALF(to, scales, v) WRITE(scales, 0, vec4(split_off_scale(v))); STORE_SINGLE(to, v)
#define RELOAD_HALF(from, scales, v) RELOAD_SINGLE(from, v); v.scale = READ_BACK(scales, 0).x

#endif

#ifdef DOUBLE_MATH
Scaled load(usampler2DArray field, ivec2 texel, int source) {
  Vector v;
  EACH_PLANE v.plane[p] = read_plane(field, texel, source * PLANES + p);
  return Scaled(v, one);
}

#define STORE_DOUBLE(target, v) EACH_PLANE WRITE_DOUBLES(target, p, v.plane[p])
#define READ_BACK_PAIR(target, layer) from_bits(READ_BACK(target, layer))
#define RELOAD_DOUBLE(t, v) EACH_PLANE v.value.plane[p] = real4(READ_BACK_PAIR(t, 2 * p), READ_BACK_PAIR(t, 2 * p + 1))
#endif

#define RELOADER(name, reload) Scaled name() { Scaled v = Scaled(zero_vector(), one); reload(v); return v; }
#ifdef reload_result
RELOADER(old_result, reload_result)
#endif
#ifdef reload_accumulator
RELOADER(old_accumulator, reload_accumulator)
#endif
