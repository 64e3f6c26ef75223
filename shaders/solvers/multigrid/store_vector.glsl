// Makes a fine vector, normalised on each aggregate and chirality, a vector of the basis. A slice
// takes one of its colours. For a negative `pair` it clears that slice of every vector instead.
//   reads `fine` and `squares`; writes `basis`

#include "solvers/multigrid/aggregates.glsl"

uniform real pair;

void kernel(ivec2 texel, int slice) {
  int plane = plane_at(texel);
  bool is_due = plane >> 1 == int(pair);
  real4 value = real4(0);
  if (is_due) {
    ivec4 x = site_at(texel).x;
    ivec4 aggregate = aggregate_of(x, fine_lattice.own_extents);
    ivec2 coarse_site = site_texel(squares_lattice, aggregate);
    real square = READ(squares, parity_at(aggregate), coarse_site, 0, 0, plane & 1).x;
    value = READ(fine, parity, site_texel(fine_lattice, x), 0, slice % fine_lattice.colours, plane & 1);
    value *= square > 0 ? inversesqrt(square) : zero;
  }
  if (!is_due && pair >= 0) SKIP;
  WRITE_FLOATS(basis, 0, value);
}
