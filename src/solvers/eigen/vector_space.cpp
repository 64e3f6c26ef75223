#include "solvers/eigen/vector_space.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// Sweeps take this many terms or one, so that few kernels serve every length.
constexpr std::size_t terms_per_sweep = 6;

/// A weight that happens to be real would get a kernel of its own.
Complex kept_complex(Complex weight) {
  return weight.imag() == 0 ? Complex(weight.real(), 1e-100) : weight;
}

}  // namespace

FieldList list_of(const Vectors& vectors) {
  FieldList list;
  for (const auto& vector : vectors) list.push_back(vector.get());
  return list;
}

double VectorSpace::norm(const Field& v) {
  const Sums sums = backend_.apply({.result = scratch_.get(), .terms = {{1.0, &v}}, .norm2 = true});
  return std::sqrt(sums.values().norm2);
}

void VectorSpace::scale(Field& result, double factor, const Field& v) {
  backend_.apply({.result = &result, .terms = {{factor, &v}}});
}

std::vector<Complex> VectorSpace::dots(const FieldList& basis, const Field& v) {
  std::vector<Sums> queued;
  for (const Field* q : basis) {
    queued.push_back(
        backend_.apply({.result = scratch_.get(), .terms = {{1.0, &v}}, .dot_with = q}));
  }
  std::vector<Complex> products(basis.size());
  std::ranges::transform(queued, products.begin(),
                         [](const Sums& sums) { return std::conj(sums.values().dot); });
  return products;
}

void VectorSpace::add(Field& sum, const FieldList& basis, std::span<const Complex> weights) {
  for (std::size_t i = 0; i < basis.size();) {
    const std::size_t end = i + (basis.size() - i >= terms_per_sweep ? terms_per_sweep : 1);
    Update update{.result = &sum, .terms = {{1.0, &sum}}};
    for (; i < end; ++i) update.terms.push_back({kept_complex(weights[i]), basis[i]});
    backend_.apply(update);
  }
}

void VectorSpace::combine(Field& result, const FieldList& basis, std::span<const Complex> weights) {
  backend_.apply({.result = &result});
  add(result, basis, weights);
}

std::vector<Complex> VectorSpace::remove(Field& v, const FieldList& basis) {
  std::vector<Complex> components = dots(basis, v);
  std::vector<Complex> negated(components.size());
  std::ranges::transform(components, negated.begin(), std::negate<>());
  add(v, basis, negated);
  return components;
}

double VectorSpace::orthogonalise(Field& v, const FieldList& basis, std::span<Complex> components) {
  double left = 0;
  for (int pass = 0; pass < 4; ++pass) {
    const std::vector<Complex> removed = remove(v, basis);
    double removed2 = 0;
    for (const Complex component : removed) removed2 += std::norm(component);
    for (std::size_t i = 0; i < components.size(); ++i) components[i] += removed[i];
    left = norm(v);
    if (!(removed2 > left * left)) break;
  }
  return left;
}

Vectors VectorSpace::copies_of(const Vectors& vectors) const {
  Vectors copies;
  for (const auto& vector : vectors) copy(*vector, *copies.emplace_back(make()));
  return copies;
}

}  // namespace wcg
