// The three steps of Fat7 smearing for the links of one direction; src/gauge/hisq_links.cpp has the
// formula.
//   reads the links and, but for the first step, `bracket`; writes `smeared`

#include "gauge/staples.glsl"

#ifdef INNER_BRACKET
Matrix smeared_link(Matrix u, int mu, int c) {
  return add_times(times(one / 64, u), one / 384, link_staples(mu, across(mu, c)));
}
#else
Matrix bracket_beside(int slice, int nu, int side) {
  ivec2 texel = texel_at(centre.half_index + offset(nu, side));
  Matrix m;
  for (int p = 0; p < 5; ++p) {
    real4 pair = read_plane(bracket_there, texel, 5 * slice + p);
    m.e[min(2 * p + 1, 8)] = pair.zw;
    m.e[2 * p] = pair.xy;
  }
  return m;
}

#ifdef OUTER_BRACKET
Matrix smeared_link(Matrix u, int mu, int a) {
  Matrix sum = times(one / 16, u);
  for (int n = 1; n < unknown(3); ++n) {
    int nu = across(mu, (a + n) % 3), c = (a + 3 - n) % 3;
    sum = add_times(sum, one, staples(mu, nu, bracket_beside(c, nu, 1), bracket_beside(c, nu, -1)));
  }
  return sum;
}
#else
uniform real link_weight;
uniform real lepage_weight;

Matrix smeared_link(Matrix u, int mu, int unused) {
  int x = centre.half_index;
  Matrix sum = times(link_weight, u);
  for (int a = 0; a < unknown(3); ++a) {
    int nu = across(mu, a);
    Matrix above = bracket_beside(a, nu, 1), below = bracket_beside(a, nu, -1);
    if (lepage_weight != zero) {
      int top = x + offset(nu, 2), bottom = x + offset(nu, -2);
      above = add_times(above, lepage_weight, upper_staple(links_there, links_here, x + offset(nu, 1), mu, nu,
                                                           link(links_here, top, mu)));
      below = add_times(below, lepage_weight, lower_staple(links_here, links_there, bottom, mu, nu,
                                                           link(links_here, bottom, mu)));
    }
    sum = add_times(sum, one, staples(mu, nu, above, below));
  }
  return sum;
}
#endif
#endif

void kernel(ivec2 texel, int slice) {
  look_around(texel);
  Matrix m = smeared_link(link(links_here, centre.half_index, direction), direction, slice);
  STORE_LINK(smeared, 18, m);
}
