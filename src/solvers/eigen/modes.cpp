#include "solvers/eigen/modes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wcg {

void Modes::keep_lowest(std::size_t count) {
  vectors.resize(count);
  values.resize(count);
  residuals.resize(count);
}

Quotient rayleigh_quotient(const Eigenproblem& problem, const Field& v, Field& scratch) {
  Backend& backend = problem.space.backend();
  const Sums product = problem.matrix.apply(v, {.result = &scratch, .dot_with = &v});
  const double value = product.values().dot.real();
  const Sums rest =
      backend.apply({.result = &scratch, .terms = {{1.0, &scratch}, {-value, &v}}, .norm2 = true});
  return {value, std::sqrt(rest.values().norm2)};
}

void measure(const Eigenproblem& problem, Modes& modes) {
  const auto scratch = problem.space.make();
  std::vector<double> values;
  std::vector<double> residuals;
  for (const auto& v : modes.vectors) {
    const Quotient quotient = rayleigh_quotient(problem, *v, *scratch);
    values.push_back(quotient.value);
    residuals.push_back(quotient.residual);
  }
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return values[i]; });
  Modes sorted{.upper = modes.upper, .applications = modes.applications + std::ssize(values)};
  for (const std::size_t i : order) {
    sorted.vectors.push_back(std::move(modes.vectors[i]));
    sorted.values.push_back(values[i]);
    sorted.residuals.push_back(residuals[i]);
  }
  modes = std::move(sorted);
}

void rayleigh_ritz(const Eigenproblem& problem, Vectors& vectors) {
  VectorSpace& space = problem.space;
  const auto image = space.make();
  FieldList basis;
  Columns projected;
  for (const auto& v : vectors) {
    basis.push_back(v.get());
    problem.matrix.apply(*v, {.result = image.get()});
    projected.push_back(space.dots(basis, *image));
  }
  const DenseSpectrum spectrum = diagonalise(projected);
  Vectors turned;
  for (const auto& weights : spectrum.vectors) {
    space.combine(*turned.emplace_back(space.make()), basis, weights);
  }
  vectors = std::move(turned);
}

}  // namespace wcg
