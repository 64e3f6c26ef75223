// The SU(2) subgroups of SU(3), as in src/gauge/subgroups.h. An SU(2) matrix is its first row.

#include "gpu/matrix.glsl"

// m <- g m
void rotate_rows(inout Matrix m, int i, int j, real4 g) {
  for (int column = 0; column < 3; ++column) {
    complex upper = m.e[3 * i + column], lower = m.e[3 * j + column];
    m.e[3 * i + column] = add_times(times(g.xy, upper), g.zw, lower);
    m.e[3 * j + column] = add_times(times(conjugate(g.xy), lower), -conjugate(g.zw), upper);
  }
}

// All that the real trace sees of a block: a multiple of an SU(2) matrix.
real4 subgroup_part(Matrix m, int i, int j) {
  return real4(m.e[4 * i] + conjugate(m.e[4 * j]), m.e[3 * i + j] - conjugate(m.e[3 * j + i]));
}

real raise_in_subgroup(inout Matrix u, inout Matrix product, int i, int j, real omega, bool with_diagonal) {
  const real4 unit = real4(1, 0, 0, 0);
  real4 part = subgroup_part(product, i, j);
  if (!with_diagonal) part.y = zero;
  real strength = square_root(dot(part, part));
  real4 change = strength > 1e-15 ? over(real4(part.x, -part.yzw), strength) - unit : real4(0);
  real4 g = unit + omega * change;
  g = over(g, square_root(dot(g, g)));
  rotate_rows(u, i, j, g);
  rotate_rows(product, i, j, g);
  return dot(change, change);
}

// Turns u, and with it product = u K, towards the largest Re tr(u K). Returns how far, squared.
real raise_trace(inout Matrix u, inout Matrix product) {
  real change2 = raise_in_subgroup(u, product, 0, 1, one, true);
  change2 += raise_in_subgroup(u, product, 1, 2, one, true);
  return change2 + raise_in_subgroup(u, product, 0, 2, one, true);
}
