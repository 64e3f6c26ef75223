// For each spin, the sum over colours and a group of sources of `quark` times the conjugate of
// `antiquark`. The quark's spin and group are flipped. A slice is a group.
//   writes `density`

#include "measure/spins.glsl"

uniform real group_size;
uniform real sink_flip;
uniform real source_flip;

real4 times_conjugates(real4 a, real4 b) {
  return real4(times(a.xy, conjugate(b.xy)), times(a.zw, conjugate(b.zw)));
}

void kernel(ivec2 texel, int group) {
  real4 upper = real4(0), lower = real4(0);
  for (int n = 0; n < int(group_size); ++n) {
    int source = int(group_size) * group + n;
    int flipped = int(group_size) * (group ^ int(source_flip)) + n;
#ifdef STAGGERED
    real4 pair = times_conjugates(read_plane(quark_here, texel, 2 * flipped), read_plane(antiquark_here, texel, 2 * source));
    real4 last = times_conjugates(read_plane(quark_here, texel, 2 * flipped + 1), read_plane(antiquark_here, texel, 2 * source + 1));
    upper.xy += pair.xy + pair.zw + last.xy;
#else
    for (int p = 0; p < 6; p += 2) {
      upper += times_conjugates(flipped_plane(quark_here, texel, flipped, p, int(sink_flip)),
                                read_plane(antiquark_here, texel, 6 * source + p));
      lower += times_conjugates(flipped_plane(quark_here, texel, flipped, p + 1, int(sink_flip)),
                                read_plane(antiquark_here, texel, 6 * source + p + 1));
    }
#endif
  }
  WRITE_REALS(density, 0, upper);
  WRITE_REALS(density, 1, lower);
}
