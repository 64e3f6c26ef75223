#include "solvers/eigen/vector_space.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// Sweeps take this many terms or one, so that few kernels serve every length.
constexpr std::size_t terms_per_sweep = 6;
constexpr std::size_t dots_per_wait = Sums::lifetime / 2;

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
  return std::sqrt(backend_.values(sums).norm2);
}

void VectorSpace::scale(Field& result, double factor, const Field& v) {
  backend_.apply({.result = &result, .terms = {{factor, &v}}});
}

std::vector<Complex> VectorSpace::dots(const FieldList& basis, const Field& v) {
  std::vector<Complex> products;
  std::vector<Sums> queued;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    queued.push_back(
        backend_.apply({.result = scratch_.get(), .terms = {{1.0, &v}}, .dot_with = basis[i]}));
    if (queued.size() < dots_per_wait && i + 1 < basis.size()) continue;
    for (const Sums sums : queued) products.push_back(std::conj(backend_.values(sums).dot));
    queued.clear();
  }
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

void VectorSpace::fetch(Field& result, Backend& home, const Field& v) {
  // Of two stages on one device, only that of the finer field may have doubles.
  Backend& finer = v.shape().precision > shape().precision ? home : backend_;
  if (finer.can_reach(v) && finer.can_reach(result)) {
    finer.apply({.result = &result, .terms = {{1.0, &v}}});
  } else if (auto* on_host = dynamic_cast<HostField*>(&result)) {
    home.download(v, *on_host);
  } else {
    backend_.upload(dynamic_cast<const HostField&>(v), result);
  }
}

Vectors VectorSpace::fetch_all(Backend& home, const Vectors& vectors) {
  Vectors copies;
  for (const auto& vector : vectors) fetch(*copies.emplace_back(make()), home, *vector);
  return copies;
}

}  // namespace wcg
