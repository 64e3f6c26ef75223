#include "update/hmc/largest_eigenvalue.h"

#include <utility>

namespace wcg::update {
namespace {

struct TridiagonalRow {
  double diagonal;
  /// The square of the element that joins it to the row before.
  double coupling2;
};

// A number lies above every eigenvalue if all pivots of the matrix less that number are negative.
double largest_root(const std::vector<TridiagonalRow>& rows) {
  double below = 0;
  double above = 0;
  for (const TridiagonalRow& row : rows) above += row.diagonal;
  for (int i = 0; i < 40; ++i) {
    const double middle = (below + above) / 2;
    double pivot = -1;
    for (const TridiagonalRow& row : rows) {
      if (pivot < 0) pivot = row.diagonal - middle - row.coupling2 / pivot;
    }
    (pivot < 0 ? above : below) = middle;
  }
  return above;
}

}  // namespace

// The vectors are not normalised, so that every coefficient is a ratio of sums and the host waits
// only once.
double largest_eigenvalue(Backend& backend, LinearOperator& positive, double scale,
                          const Field& start, Field& work, Field& more_work) {
  constexpr int steps = 16;
  Field* v = &work;
  Field* next = &more_work;
  std::vector<Sums> norms{backend.apply({.result = v, .terms = {{1.0, &start}}, .norm2 = true})};
  std::vector<Sums> products;
  backend.apply({.result = next});
  for (int k = 0; k < steps; ++k, std::swap(v, next)) {
    const Coefficient coupling2 = norms[k].norm2() / norms[std::max(k - 1, 0)].norm2();
    products.push_back(positive.apply(
        *v, {.result = next, .factor = scale, .terms = {{-coupling2, next}}, .dot_with = v}));
    const Coefficient diagonal = products[k].real_dot() / norms[k].norm2();
    norms.push_back(
        backend.apply({.result = next, .terms = {{1.0, next}, {-diagonal, v}}, .norm2 = true}));
  }

  // A field as plain as the unit one has few eigenvalues, and then only rounding is left.
  constexpr double exhausted = 1e-6;
  std::vector<TridiagonalRow> rows;
  for (int k = 0; k < steps; ++k) {
    const double norm2 = backend.values(norms[k]).norm2;
    const double coupling2 = k == 0 ? 0 : norm2 / backend.values(norms[k - 1]).norm2;
    if (k > 0 && coupling2 < exhausted) break;
    rows.push_back({backend.values(products[k]).dot.real() / norm2, coupling2});
  }
  return largest_root(rows);
}

}  // namespace wcg::update
