#include "gauge/paths.h"

#include <cstring>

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
  using Quad = double __attribute__((vector_size(32)));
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
      heads[i] = heads[i] + left.real() * head + left.imag() * turned_head;
      tails[i] = tails[i] + left.real() * tail + left.imag() * turned_tail;
    }
  }
  ColourMatrix result;
  for (int i = 0; i < colours; ++i) {
    std::memcpy(static_cast<void*>(&result(i, 0)), &heads[i], sizeof(Quad));
    std::memcpy(static_cast<void*>(&result(i, 2)), &tails[i], sizeof(Pair));
  }
  return result;
}

#ifdef __x86_64__
#define WILSONCG_VECTORISED __attribute__((target_clones("fma", "default")))
#else
#define WILSONCG_VECTORISED
#endif

WILSONCG_VECTORISED ColourMatrix up_and_over(const Complex* up, const Complex* over,
                                             const Complex* down) {
  return product<false, true>(product<false, false>(up, over).data(), down);
}

WILSONCG_VECTORISED ColourMatrix down_and_over(const Complex* down, const Complex* over,
                                               const Complex* up) {
  return product<true, false>(down, product<false, false>(over, up).data());
}

/// The link from `x` one step along mu, forwards or backwards, moving `x` to its end.
ColourMatrix walk(const HostField& links, Site& x, int mu, int step) {
  const Site start = std::exchange(x, links.geometry().neighbour(x, mu, step));
  return step > 0 ? matrix(links, start, mu) : adjoint_link(links, x, mu);
}

}  // namespace

[[gnu::flatten]] ColourMatrix upper_staple(const HostField& first, const HostField& last,
                                           const Site& x, int mu, int nu,
                                           const ColourMatrix& middle) {
  return up_and_over(streamed(first, x, nu).data(), middle.data(),
                     streamed(last, last.geometry().neighbour(x, mu, 1), nu).data());
}

[[gnu::flatten]] ColourMatrix lower_staple(const HostField& first, const HostField& last,
                                           const Site& x, int mu, int nu,
                                           const ColourMatrix& middle) {
  const Site below = first.geometry().neighbour(x, nu, -1);
  return down_and_over(streamed(first, below, nu).data(), middle.data(),
                       streamed(last, last.geometry().neighbour(below, mu, 1), nu).data());
}

ColourMatrix plaquettes_of_link(const HostField& links, const Site& x, int mu, double time_weight) {
  ColourMatrix staples = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const auto beside = [&](int step) {
      return streamed(links, links.geometry().neighbour(x, nu, step), mu);
    };
    staples +=
        (nu == time_direction ? time_weight : 1) *
        (upper_staple(links, x, mu, nu, beside(1)) + lower_staple(links, x, mu, nu, beside(-1)));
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
