#pragma once

#include <deque>

#include "solvers/multigrid/coarse_operator.h"
#include "solvers/multigrid/shape.h"

namespace wcg::multigrid {

/// The coarse lattices of one operator: all that its sources and masses share.
class Hierarchy {
 public:
  struct Level {
    Level(Backend& finer, const FieldType& finer_vectors, const Geometry& lattice, int vectors,
          Precision stored, double hopping_bound);

    std::unique_ptr<Backend> backend;
    /// From this level to the next finer one.
    Basis basis;
    Couplings couplings;
  };

  /// Only takes the memory, and does not communicate. The matrices are in 16 bits if the vectors
  /// are. No matrix of the hopping term has a norm above `hopping_bound`.
  Hierarchy(const EvenOddOperator& fine, const Shape& shape, double hopping_bound);

  /// Throws a ResourceError if what set_up() takes for a while would not fit now.
  static void require_room_to_set_up(const EvenOddOperator& fine);
  /// Finds the vectors that the operator nearly annihilates, and the operator between them.
  void set_up(const EvenOddOperator& fine);

  const Shape& shape() const { return shape_; }
  /// The first coarse one is 1.
  const Level& level(int n) const { return levels_[n - 1]; }

 private:
  Shape shape_;
  std::deque<Level> levels_;
};

}  // namespace wcg::multigrid
