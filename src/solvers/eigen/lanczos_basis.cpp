#include "solvers/eigen/lanczos_basis.h"

#include <algorithm>
#include <cmath>

#include "lattice/source.h"

namespace wcg {
namespace {

// Far from any that a user gives, so that the start is unrelated to a source of noise.
constexpr std::uint64_t first_start_seed = 0x4c616e637a6f73;

FieldList joined(FieldList first, const FieldList& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

void LanczosBasis::start(const ChebyshevFilter& filter, const FieldList& excluded,
                         const Field* first) {
  filter_ = filter;
  excluded_ = excluded;
  projected_.clear();
  release_vectors();
  if (first == nullptr) return append_noise();
  auto vector = take_spare();
  problem_.space.scale(*vector, 1, *first);
  const double norm = problem_.space.orthogonalise(*vector, excluded_);
  append(std::move(vector), norm);
}

void LanczosBasis::grow() {
  VectorSpace& space = problem_.space;
  auto next = take_spare();
  filter_.apply(problem_.matrix, *vectors_.back(), next, scratch_);
  applications_ += filter_.degree;

  // The two large components go first, so that one pass over all the others is enough.
  const FieldList basis = list_of(vectors_);
  const auto recent = std::min<std::ptrdiff_t>(2, std::ssize(basis));
  std::vector<Complex>& column = projected_.emplace_back(basis.size());
  std::ranges::copy(space.remove(*next, {basis.end() - recent, basis.end()}),
                    column.end() - recent);
  rest_ = space.orthogonalise(*next, joined(basis, excluded_), column);

  const double rounding = space.type().precision() == Precision::double_ ? 2e-15 : 2e-7;
  if (rest_ > rounding * filter_.noise_gain() * std::abs(column.back()))
    return append(std::move(next), rest_);
  // The space is invariant, as happens soon where few eigenvalues are distinct.
  rest_ = 0;
  spares_.push_back(std::move(next));
  append_noise();
}

void LanczosBasis::shrink(const RitzPairs& ritz, int count) {
  Vectors kept;
  for (int i = 0; i < count; ++i) kept.push_back(combination(ritz.vectors[i]));
  kept.push_back(std::move(vectors_.back()));
  vectors_.pop_back();
  release_vectors();
  vectors_ = std::move(kept);
  projected_.clear();
  for (int i = 0; i < count; ++i) projected_.emplace_back(i + 1).back() = ritz.values[i];
}

RitzPairs LanczosBasis::ritz_pairs() const {
  RitzPairs ritz{diagonalise(projected_), {}};
  for (const auto& weights : ritz.vectors)
    ritz.residuals.push_back(rest_ * std::abs(weights.back()));
  return ritz;
}

std::unique_ptr<Field> LanczosBasis::combination(std::span<const Complex> weights) {
  FieldList basis = list_of(vectors_);
  basis.resize(weights.size());
  auto result = take_spare();
  problem_.space.combine(*result, basis, weights);
  return result;
}

std::unique_ptr<Field> LanczosBasis::take_spare() {
  if (spares_.empty()) return problem_.space.make();
  auto spare = std::move(spares_.back());
  spares_.pop_back();
  return spare;
}

void LanczosBasis::release_vectors() {
  std::ranges::move(vectors_, std::back_inserter(spares_));
  vectors_.clear();
}

void LanczosBasis::append(std::unique_ptr<Field> vector, double norm) {
  problem_.space.scale(*vector, 1 / norm, *vector);
  vectors_.push_back(std::move(vector));
}

void LanczosBasis::append_noise() {
  VectorSpace& space = problem_.space;
  QuarkField noise = gaussian_vectors(space.backend().geometry(), space.type(),
                                      first_start_seed + noises_drawn_++);
  for (const Parity parity : both_parities)
    apply_chirality(problem_.sector, noise.half(parity).values());
  auto vector = take_spare();
  copy(noise, *vector);
  const double norm = space.orthogonalise(*vector, joined(list_of(vectors_), excluded_));
  append(std::move(vector), norm);
}

}  // namespace wcg
