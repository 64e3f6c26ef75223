#include "gauge/paths.h"

#include <cstring>

#include "core/simd.h"

namespace wcg {
namespace {

enum Move { back = -1, forth = 1, down = -2, up = 2 };

/// From the start of a link to its end, around each rectangle on one side of it. `forth` is along
/// the link, and `up` is any of the six ways aside.
constexpr std::array<std::array<Move, 5>, 3> rectangle_staples{
    {{up, forth, forth, down, back}, {back, up, forth, forth, down}, {up, up, forth, down, down}}};

// Eigen multiplies by a stored adjoint several times faster than by an expression for one.
ColourMatrix adjoint_link(const HostField& links, const Site& x, int mu) {
  return matrix(links, x, mu).adjoint();
}

/// a b, either of which may stand for its adjoint. Staples are most of the work on links, and this
/// is faster than Eigen's product: a row is a vector of two complex numbers, and one of the third.
template <bool adjoint_a, bool adjoint_b>
[[gnu::always_inline]] inline ColourMatrix product(const Complex* a, const Complex* b) {
  using Pair = double __attribute__((vector_size(16)));
  constexpr double sign_a = adjoint_a ? -1 : 1;
  constexpr double sign_b = adjoint_b ? -1 : 1;
  std::array<Quad, colours> heads{};
  std::array<Pair, colours> tails{};
  for (int k = 0; k < colours; ++k) {
    const auto element = [&](int j) {
      Pair pair;
      std::memcpy(&pair, &b[adjoint_b ? colours * j + k : colours * k + j], sizeof pair);
      return pair * Pair{1, sign_b};
    };
    const Quad head = __builtin_shufflevector(element(0), element(1), 0, 1, 2, 3);
    const Pair tail = element(2);
    const Quad turned_head =
        __builtin_shufflevector(head, head, 1, 0, 3, 2) * Quad{-sign_a, sign_a, -sign_a, sign_a};
    const Pair turned_tail = __builtin_shufflevector(tail, tail, 1, 0) * Pair{-sign_a, sign_a};
    for (int i = 0; i < colours; ++i) {
      const Complex& left = a[adjoint_a ? colours * k + i : colours * i + k];
      heads[i] += left.real() * head + left.imag() * turned_head;
      tails[i] += left.real() * tail + left.imag() * turned_tail;
    }
  }
  ColourMatrix result;
  for (int i = 0; i < colours; ++i) {
    std::memcpy(static_cast<void*>(&result(i, 0)), &heads[i], sizeof(Quad));
    std::memcpy(static_cast<void*>(&result(i, 2)), &tails[i], sizeof(Pair));
  }
  return result;
}

/// Adds first middle last^dagger, or for a lower staple first^dagger middle last.
template <bool is_lower>
[[gnu::always_inline]] inline void add_staple_inline(ColourMatrix& sum, const Complex* first,
                                                     const Complex* middle, const Complex* last) {
  sum += is_lower ? product<true, false>(first, product<false, false>(middle, last).data())
                  : product<false, true>(product<false, false>(first, middle).data(), last);
}

#ifdef __x86_64__
template <bool is_lower>
[[gnu::flatten, gnu::target("avx2,fma")]] void add_staple_avx2(ColourMatrix& sum,
                                                               const Complex* first,
                                                               const Complex* middle,
                                                               const Complex* last) {
  add_staple_inline<is_lower>(sum, first, middle, last);
}
#endif

template <bool is_lower, bool may_fuse = true>
void add_staple(ColourMatrix& sum, const HostField& first, const HostField& last, const Site& x,
                int mu, int nu, const Complex* middle) {
  const Geometry& geometry = first.geometry();
  const Index corner = x.index + (is_lower ? geometry.offset(x, nu, -1) : 0);
  const Complex* up = streamed(first, corner, nu).data();
  const Complex* down = streamed(last, corner + geometry.offset(x, mu, 1), nu).data();
#ifdef __x86_64__
  if (may_fuse && has_avx2()) return add_staple_avx2<is_lower>(sum, up, middle, down);
#endif
  add_staple_inline<is_lower>(sum, up, middle, down);
}

/// The link from `x` one step along mu, forwards or backwards, moving `x` to its end.
ColourMatrix walk(const HostField& links, Site& x, int mu, int step) {
  const Site start = std::exchange(x, links.geometry().neighbour(x, mu, step));
  return step > 0 ? matrix(links, start, mu) : adjoint_link(links, x, mu);
}

}  // namespace

void add_staples(ColourMatrix& sum, const HostField& links, const Site& x, int mu, int nu,
                 const Complex* above, const Complex* below) {
  add_staple<false>(sum, links, links, x, mu, nu, above);
  add_staple<true>(sum, links, links, x, mu, nu, below);
}

ColourMatrix upper_staple(const HostField& first, const HostField& last, const Site& x, int mu,
                          int nu, const ColourMatrix& middle) {
  ColourMatrix staple = ColourMatrix::Zero();
  add_staple<false>(staple, first, last, x, mu, nu, middle.data());
  return staple;
}

ColourMatrix lower_staple(const HostField& first, const HostField& last, const Site& x, int mu,
                          int nu, const ColourMatrix& middle) {
  ColourMatrix staple = ColourMatrix::Zero();
  add_staple<true>(staple, first, last, x, mu, nu, middle.data());
  return staple;
}

ColourMatrix plaquettes_of_link(const HostField& links, const Site& x, int mu, double time_weight) {
  ColourMatrix staples = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const auto beside = [&](int step) {
      return streamed(links, x.index + links.geometry().offset(x, nu, step), mu).data();
    };
    // Not fused: a chain magnifies rounding, and a seed should give one field on any processor.
    ColourMatrix both = ColourMatrix::Zero();
    add_staple<false, false>(both, links, links, x, mu, nu, beside(1));
    add_staple<true, false>(both, links, links, x, mu, nu, beside(-1));
    staples += (nu == time_direction ? time_weight : 1) * both;
  }
  return matrix(links, x, mu) * ColourMatrix(staples.adjoint());
}

[[gnu::flatten]] ColourMatrix rectangles_of_link(const HostField& links, const Site& x, int mu) {
  ColourMatrix staples = ColourMatrix::Zero();
  for (int way = 0; way < 2 * (dimensions - 1); ++way) {
    const int nu = (mu + 1 + way / 2) % dimensions;
    const int side = way % 2 == 0 ? 1 : -1;
    for (const auto& moves : rectangle_staples) {
      Site at = x;
      const auto take = [&](Move move) {
        return std::abs(move) == forth ? walk(links, at, mu, move)
                                       : walk(links, at, nu, side * move / up);
      };
      ColourMatrix staple = take(moves[0]);
      for (const Move move : std::span(moves).subspan(1))
        staple = product<false, false>(staple.data(), take(move).data());
      staples += staple;
    }
  }
  return product<false, true>(matrix(links, x, mu).data(), staples.data());
}

std::string rectangle_table() {
  Names moves;
  for (const auto& staple : rectangle_staples) {
    for (const int move : staple) moves.push_back(std::to_string(move));
  }
  return "int[](" + join(moves, ", ") + ')';
}

ColourMatrix clover_leaves(const HostField& links, const Site& x, int mu, int nu) {
  // Each leaf takes these four steps in turn, starting from a different one.
  const std::array<int, 4> direction{mu, nu, mu, nu};
  constexpr std::array<int, 4> step{+1, +1, -1, -1};
  ColourMatrix leaves = ColourMatrix::Zero();
  for (int first = 0; first < 4; ++first) {
    Site at = x;
    ColourMatrix leaf = walk(links, at, direction[first], step[first]);
    for (int i = first + 1; i < first + 4; ++i)
      leaf *= walk(links, at, direction[i % 4], step[i % 4]);
    leaves += leaf;
  }
  return leaves;
}

}  // namespace wcg
