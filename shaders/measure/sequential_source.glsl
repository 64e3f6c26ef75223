// exp(i p x) times a product of gamma matrices times `quark`, on one time slice. A slice is a source.
//   writes `source`

#include "gpu/block.glsl"
#include "measure/spins.glsl"

uniform real time;
uniform real flip;
// A digit in base 4 for each spin.
uniform real turns;
// exp(i p) for each direction.
uniform real x_re, x_im, y_re, y_im, z_re, z_im;

complex times_power(complex product, complex factor, int exponent) {
  for (int n = 0; n < exponent; ++n) product = times(product, factor);
  return product;
}

complex turned(complex a, int spin) {
  int digit = int(turns) >> (2 * spin);
  a = (digit & 1) == 0 ? a : times_i(a);
  return (digit & 2) == 0 ? a : -a;
}

void kernel(ivec2 texel, int n) {
  ivec4 x = global_coordinates(site_at(texel));
  complex wave = complex(0);
  if (x.w == int(time)) {
    wave = times_power(complex(1, 0), complex(x_re, x_im), x.x);
    wave = times_power(wave, complex(y_re, y_im), x.y);
    wave = times_power(wave, complex(z_re, z_im), x.z);
  }
  for (int p = 0; p < 6; ++p) {
    real4 pair = times(wave, flipped_plane(quark_here, texel, n, p, int(flip)));
    pair = real4(turned(pair.xy, 2 * (p & 1)), turned(pair.zw, 2 * (p & 1) + 1));
    WRITE_REALS(source, p, pair);
  }
}
