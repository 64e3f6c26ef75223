// smeared = base_weight * base + staple_weight * (the two staples around `middle`), with sides that
// are LENGTH links long and point along direction mu + turn.
//   also reads `base`, `middle_here` and `middle_there`

#include "gpu/link_paths.glsl"

uniform int turn;
uniform real base_weight;
uniform real staple_weight;

Matrix middle_at(Site site, int mu) { return link_at(middle_here, middle_there, site, LENGTH, mu); }

void kernel(ivec2 texel, int mu) {
  int nu = (mu + turn) % 4;
  Site x = site_at(texel);
  Site above = neighbour(x, nu, LENGTH);
  Site below = neighbour(x, nu, -LENGTH);
  Matrix upper = times(times(line(x, 0, nu), middle_at(above, mu)),
                       adjoint(line(neighbour(x, mu, 1), 1, nu)));
  Matrix lower = times(times(adjoint(line(below, LENGTH, nu)), middle_at(below, mu)),
                       line(neighbour(below, mu, 1), LENGTH + 1, nu));

  Matrix sum = times(base_weight, load_link(base, 18, texel, mu));
  sum = add_times(add_times(sum, staple_weight, upper), staple_weight, lower);
  STORE_LINK(smeared, 18, sum);
}
