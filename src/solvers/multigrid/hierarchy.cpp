#include "solvers/multigrid/hierarchy.h"

#include <cmath>

#include "core/progress.h"
#include "solvers/bicgstab.h"
#include "solvers/descent.h"
#include "solvers/noise.h"

namespace wcg::multigrid {
namespace {

// BiCGStab starts afresh before half precision has lost its way, or leaves only its rounding.
constexpr Goal round_goal{1e-3, 40};
constexpr int rounds = 2;

FieldType full_precision(const FieldType& type) {
  return type.with(arithmetic_for(type.precision()));
}

/// Iterates on S v = 0, which leaves in v what the method is slow to remove.
void relax(Krylov& method, Field& v) {
  Backend& backend = v.backend();
  Update scale{.result = &v, .terms = {{1.0, &v}}, .norm2 = true};
  const double length = std::sqrt(backend.apply(scale).values().norm2);
  scale.terms[0].factor = length > 0 ? 1024 / length : 2;
  backend.apply(scale);

  const Sums norm =
      method.matrix().apply(v, {.result = &method.residual(), .factor = -1.0, .norm2 = true});
  const double source = std::sqrt(norm.values().norm2);
  SolveResult unused;
  Descent descent(method, source, round_goal, unused);
  method.begin(source, 0);
  descent.note(norm, false);
  descent.restart(norm);
  descent.descend([](Index /*steps*/) { return round_goal.tolerance; });
  backend.apply({.result = &v, .terms = {{1.0, &v}, {1.0, &method.increment()}}});
}

/// Builds a level on the even parts that `find` gives its vectors, and returns those as it has
/// them.
std::deque<Halves> span(Hierarchy::Level& level, const EvenOddOperator& finer, int count,
                        const std::function<void(int, Field&)>& find) {
  std::deque<Halves> images;
  {
    Halves v(*finer.backend, full_precision(finer.vectors));
    Halves new_part(*finer.backend, v.type());
    level.basis.clear();
    for (int n = 0; n < count; ++n) {
      find(n, v.part(Parity::even));
      finer.apply({Stencil::Form::solve, &v.part(Parity::even)}, {.result = &v.part(Parity::odd)});
      level.basis.append(v, new_part);
      level.basis.restrict(v, images.emplace_back(*level.backend, level.basis.coarse_vectors()));
    }
  }
  level.couplings.measure(finer, level.basis);
  return images;
}

}  // namespace

Hierarchy::Level::Level(Backend& finer, const FieldType& finer_vectors, const Geometry& lattice,
                        int vectors, Precision stored, double hopping_bound)
    : backend(finer.for_wide_fields(lattice, vectors / 2)),
      basis(finer, finer_vectors, *backend, vectors, stored),
      couplings(basis, stored, hopping_bound) {}

Hierarchy::Hierarchy(const EvenOddOperator& fine, const Shape& shape, double hopping_bound)
    : shape_(shape) {
  const Precision stored = std::min(fine.vectors.precision(), Precision::single);
  for (int n = 1; n < shape.levels(); ++n) {
    levels_.emplace_back(n == 1 ? *fine.backend : *level(n - 1).backend,
                         n == 1 ? fine.vectors : level(n - 1).basis.coarse_vectors(),
                         shape.lattices[n], shape.vectors, stored, hopping_bound);
  }
}

void Hierarchy::require_room_to_set_up(const EvenOddOperator& fine) {
  // BiCGStab and its matrix have seven vectors on one parity, and span() two on both.
  constexpr int whole_vectors = 6;
  std::deque<Halves> room;
  while (room.size() < whole_vectors)
    room.emplace_back(*fine.backend, full_precision(fine.vectors));
}

void Hierarchy::set_up(const EvenOddOperator& fine) {
  Progress progress("setting up multigrid", true);
  std::deque<Halves> images;
  {
    EvenSchur schur(fine);
    BiCgStab method(schur);
    images = span(levels_[0], fine, shape_.vectors, [&](int n, Field& v) {
      fill_with_noise(v, RandomStream({}, RandomUse::multigrid, n));
      for (int round = 0; round < rounds; ++round) relax(method, v);
      // The couplings take the last third.
      progress.update((n + 1) / (1.5 * shape_.vectors));
    });
  }
  if (levels_.size() == 1) return;
  // The same vectors serve again: relaxing them on this lattice gains nothing.
  CoarseOperator coarse(levels_[0].couplings, 1);
  coarse.set_mass({});
  span(levels_[1], coarse.rows(), shape_.vectors,
       [&](int n, Field& v) { copy(images[n].part(Parity::even), v); });
}

}  // namespace wcg::multigrid
