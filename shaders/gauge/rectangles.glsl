// The rectangles around a link, by the table in src/gauge/paths.cpp.

#include "gauge/staples.glsl"

// Five moves for each staple: 1 and -1 along the link, and 2 and -2 aside.
const int rectangle_moves[15] = TABLE;

// `place` counts the steps from the centre along mu, and aside along nu.
Matrix link_at(ivec2 place, int mu, int nu, int side, int along) {
  int number = centre.half_index + offset(mu, place.x) + (side > 0 ? offset(nu, place.y) : offset(nu, -place.y));
  if (((place.x + place.y) & 1) == 0) return link(links_here, number, along);
  return link(links_there, number, along);
}

Matrix walk(inout ivec2 place, int move, int mu, int nu, int side) {
  bool is_aside = abs(move) == 2;
  ivec2 start = place;
  place += is_aside ? ivec2(0, move / 2) : ivec2(move, 0);
  int along = is_aside ? nu : mu;
  if ((is_aside ? side * move : move) > 0) return link_at(start, mu, nu, side, along);
  return adjoint(link_at(place, mu, nu, side, along));
}

// The 18 that start with the link u.
Matrix rectangles_of_link(Matrix u, int mu) {
  Matrix sum = zero_matrix();
  for (int way = 0; way < unknown(6); ++way) {
    int nu = across(mu, way >> 1), side = 1 - 2 * (way & 1);
    for (int first = 0; first < 15; first += 5) {
      ivec2 place = ivec2(0);
      Matrix staple = walk(place, rectangle_moves[first], mu, nu, side);
      for (int n = 1; n < 5; ++n) staple = times(staple, walk(place, rectangle_moves[first + n], mu, nu, side));
      sum = add_times(sum, one, staple);
    }
  }
  return times(u, adjoint(sum));
}
