// Fills the ghosts that a message is for, and leaves all other sites alone.
//   reads `message` and `places`, which holds 1 + a ghost's number in the message, or else 0;
//   writes vectors with store_field(), or else texels to `raw`

#include "gpu/halo/message.glsl"

uvec4 received(int n) { return texelFetch(message, place_in_rows(n, 0), 0); }

#ifdef store_field

#include "gpu/vector_storage.glsl"

real4 received_plane(int first, int p) {
#ifdef DOUBLE_MATH
  return real4(from_bits(received(first + 2 * p)), from_bits(received(first + 2 * p + 1)));
#else
  return uintBitsToFloat(received(first + p));
#endif
}

void fill_ghost(int first) {
  Vector v = zero_vector();
#ifdef PROJECTED  // Any projection of (h, 0) gives h, so the hopping term need not know.
  for (int c = 0; c < 3; ++c) v.plane[2 * c] = received_plane(first, c);
#else
  EACH_PLANE v.plane[p] = received_plane(first, p);
#endif
  store_field(v);
}

#else

void fill_ghost(int first) {
  for (int p = 0; p < SLICE_TEXELS; ++p) WRITE(raw, p, RAW_TEXEL(received(first + p)));
}

#endif

void kernel(ivec2 texel, int slice) {
  int place = int(texelFetch(places, place_of(texel, parity_of(slice)), 0).x);
  if (place == 0) SKIP;
  fill_ghost((place - 1) * SITE_TEXELS + slice % FIELD_SLICES * SLICE_TEXELS);
}
