#pragma once

#include "gauge/su2.h"
#include "lattice/eigen_views.h"

// SU(3) matrices are changed in one SU(2) subgroup after another (Cabibbo and Marinari).
namespace wcg {

/// The two rows that each acts on.
inline constexpr std::array<std::array<int, 2>, 3> subgroups{{{0, 1}, {1, 2}, {0, 2}}};

/// m <- g m
inline void rotate_rows(ColourMatrix& m, int i, int j, const Su2& g) {
  const Eigen::RowVector3cd upper = m.row(i);
  m.row(i) = g.a * upper + g.b * m.row(j);
  m.row(j) = std::conj(g.a) * m.row(j) - std::conj(g.b) * upper;
}

/// Re tr(g m) is strength * Re (g v).a, plus a constant.
struct SubgroupPart {
  /// Without its diagonal generator, g.a is real.
  SubgroupPart(const ColourMatrix& m, int i, int j, bool with_diagonal = true) {
    Complex a = m(i, i) + std::conj(m(j, j));
    if (!with_diagonal) a.imag(0);
    const Complex b = m(i, j) - std::conj(m(j, i));
    strength = std::sqrt(std::norm(a) + std::norm(b));
    if (strength > 0) v = {a / strength, b / strength};
  }

  double strength;
  Su2 v{};
};

/// Turns u, and with it `product` = u K, towards the largest Re tr(u K) in a subgroup, about
/// `omega` times as far as is best there. Returns the squared distance to the best.
inline double raise_in_subgroup(ColourMatrix& u, ColourMatrix& product, int i, int j,
                                double omega = 1, bool with_diagonal = true) {
  Su2 g = SubgroupPart(product, i, j, with_diagonal).v.adjoint();
  const double change2 = std::norm(g.a - 1.0) + std::norm(g.b);
  if (omega != 1) {
    g = {1.0 + omega * (g.a - 1.0), omega * g.b};
    const double shrink = 1 / std::sqrt(std::norm(g.a) + std::norm(g.b));
    g = {shrink * g.a, shrink * g.b};
  }
  rotate_rows(u, i, j, g);
  rotate_rows(product, i, j, g);
  return change2;
}

/// To the best of each subgroup in turn. Returns the sum of those squares.
inline double raise_trace(ColourMatrix& u, ColourMatrix& product) {
  double change2 = 0;
  for (const auto [i, j] : subgroups) change2 += raise_in_subgroup(u, product, i, j);
  return change2;
}

}  // namespace wcg
