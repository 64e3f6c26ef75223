// Multiplies each spatial link by a complex number. A slice is a direction.
//   writes `weighted`

#include "gpu/link_storage.glsl"

uniform real x_re, x_im, y_re, y_im, z_re, z_im;

void kernel(ivec2 texel, int mu) {
  complex weight = mu < 2 ? (mu == 0 ? complex(x_re, x_im) : complex(y_re, y_im))
                          : (mu == 2 ? complex(z_re, z_im) : complex(1, 0));
  Matrix u = load_link(links_here, LINK_REALS, texel, mu);
  for (int i = 0; i < 9; ++i) u.e[i] = times(weight, u.e[i]);
  STORE_LINK(weighted, 18, u);
}
