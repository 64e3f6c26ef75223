// Reading and writing one plane of a texture. A plane of doubles takes two integer layers.

#include "gpu/real.glsl"

real4 read_plane(sampler2DArray field, ivec2 texel, int plane) {
  return real4(texelFetch(field, place_of(texel, plane), 0));
}

#define WRITE_FLOATS(target, plane, value) WRITE(target, plane, vec4(value))

#ifdef DOUBLE_MATH

complex from_bits(uvec4 bits) { return complex(packDouble2x32(bits.xy), packDouble2x32(bits.zw)); }
uvec4 to_bits(complex a) { return uvec4(unpackDouble2x32(a.x), unpackDouble2x32(a.y)); }

real4 read_plane(usampler2DArray field, ivec2 texel, int plane) {
  return real4(from_bits(texelFetch(field, place_of(texel, 2 * plane), 0)),
               from_bits(texelFetch(field, place_of(texel, 2 * plane + 1), 0)));
}

#define WRITE_PAIR(target, layer, pair) WRITE(target, layer, to_bits(pair))
#define WRITE_DOUBLES(t, p, v) WRITE_PAIR(t, 2 * (p), (v).xy), WRITE_PAIR(t, 2 * (p) + 1, (v).zw)

// For textures that are stored in the precision of the arithmetic.
#define RealSampler usampler2DArray
#define WRITE_REALS WRITE_DOUBLES

#else

#define RealSampler sampler2DArray
#define WRITE_REALS WRITE_FLOATS

#endif
