// Adds to `sum` the part of a derivative by general matrices that moves the links within SU(3). A slice is a
// direction.

#include "gauge/algebra.glsl"
#include "gpu/link_storage.glsl"

void kernel(ivec2 texel, int mu) {
  Matrix loop = times(load_link(derivative_here, 18, texel, mu), adjoint(load_link(links_here, LINK_REALS, texel, mu)));
  Matrix total = add_times(load_algebra(sum_here, texel, mu), one, algebra_part(loop));
  STORE_ALGEBRA(sum, total);
}
