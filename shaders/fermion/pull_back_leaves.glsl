// Adds to `sum` the derivative by the links of what has the derivative `leaves` by the clover leaves. Each plaquette
// of a link is a leaf at each of its four corners, and those below it turn the other way. A slice is a direction.

#include "gauge/algebra.glsl"
#include "gauge/staples.glsl"

Matrix leaf(LinkSampler leaves, int number, int plane) { return load_link(leaves, 18, texel_at(number), plane); }

// The link beside the centre, with the leaves at its two ends.
Matrix with_leaves(int mu, int nu, int plane, int side) {
  int start = centre.half_index + offset(nu, side);
  Matrix middle = link_beside(mu, nu, side);
  return add_times(times(leaf(leaves_there, start, plane), middle), one,
                   times(middle, leaf(leaves_here, start + offset(mu, 1), plane)));
}

void kernel(ivec2 texel, int mu) {
  look_around(texel);
  int x = centre.half_index;
  Matrix all_staples = zero_matrix();
  for (int k = 0; k < unknown(3); ++k) {
    int nu = across(mu, k), last = max(mu, nu), plane = last * (last - 1) / 2 + min(mu, nu);
    Matrix plain = staples(mu, nu, link_beside(mu, nu, 1), times(-one, link_beside(mu, nu, -1)));
    Matrix term = staples(mu, nu, with_leaves(mu, nu, plane, 1), times(-one, with_leaves(mu, nu, plane, -1)));
    term = add_times(term, one, times(leaf(leaves_here, x, plane), plain));
    term = add_times(term, one, times(plain, leaf(leaves_there, x + offset(mu, 1), plane)));
    all_staples = add_times(all_staples, mu < nu ? one : -one, term);
  }
  Matrix loops = times(link(links_here, x, mu), adjoint(all_staples));
  Matrix total = add_times(load_algebra(sum_here, texel, mu), one, algebra_part(loops));
  STORE_ALGEBRA(sum, total);
}
