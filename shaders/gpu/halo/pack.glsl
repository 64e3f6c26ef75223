// Fills a message from the sites that other ranks mirror: from the vectors of field(), or else
// from the texels of `raw` as they are.
//   also reads `originals`; writes `message`

#include "gpu/halo/message.glsl"

// A site's texel; then the direction in which its ghost lies from the other block, and 1 if ahead.
#define Original ivec4

#ifdef field

#include "gpu/vector_storage.glsl"
#ifdef PROJECTED
#include "gpu/operators/spin_projection.glsl"
#endif

uniform real dagger;

real4 plane_to_send(Original original, int slice, int wanted) {
  Vector v = unscaled(field(original.xy, slice));
#ifdef PROJECTED
  HalfSpinor h = project(v, original.z, original.w == 1 ? -dagger : dagger);
  for (int c = 0; c < 3; ++c) v.plane[c] = h.colour[c];
#endif
  // Indexing by a variable would take the vector out of the registers.
  real4 plane = real4(0);
  EACH_PLANE plane = p == wanted ? v.plane[p] : plane;
  return plane;
}

uvec4 bits_to_send(Original original, int slice, int piece) {
#ifdef DOUBLE_MATH
  real4 plane = plane_to_send(original, slice, piece / 2);
  return to_bits(piece % 2 == 0 ? plane.xy : plane.zw);
#else
  return floatBitsToUint(plane_to_send(original, slice, piece));
#endif
}

#else

uniform int first_layer;

uvec4 bits_of(uvec4 texel) { return texel; }
uvec4 bits_of(vec4 texel) { return floatBitsToUint(texel); }

uvec4 bits_to_send(Original original, int slice, int piece) {
  return bits_of(texelFetch(raw, place_of(original.xy, first_layer + slice * SLICE_TEXELS + piece), 0));
}

#endif

uniform int sites;

void kernel(ivec2 texel, int unused) {
  int n = texel.x + MESSAGE_WIDTH * texel.y;
  int site = min(n / SITE_TEXELS, sites - 1);
  int slice = n % SITE_TEXELS / SLICE_TEXELS;
  Original original = ivec4(texelFetch(originals, place_in_rows(site, parity_of(slice)), 0));
  WRITE(message, 0, bits_to_send(original, slice, n % SLICE_TEXELS));
}
