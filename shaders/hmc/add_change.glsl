// Adds `change` to `momenta`, and its square to `addends`. A slice is a direction.

#include "gauge/algebra.glsl"

void kernel(ivec2 texel, int mu) {
  Matrix x = load_algebra(change_here, texel, mu);
  Matrix total = add_times(load_algebra(momenta_here, texel, mu), one, x);
  STORE_ALGEBRA(momenta, total);
  WRITE_REALS(addends, 0, real4(overlap(x, x), 0, 0, 0));
}
