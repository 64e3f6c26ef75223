#pragma once

#include "solvers/even_odd.h"
#include "solvers/multigrid/basis.h"

namespace wcg::multigrid {

/// P^dagger M P, as the matrices of a CoarseStencil.
struct Couplings {
  /// No matrix of the hopping term has a norm above `hopping_bound`.
  Couplings(const Basis& basis, Precision stored, double hopping_bound);

  /// Finds each column from what M does to that of P on aggregates that lie apart. So M may be any
  /// operator that joins only nearest neighbours.
  void measure(const EvenOddOperator& fine, const Basis& basis);

  std::unique_ptr<Field> links;
  std::unique_ptr<Field> diagonal;
};

/// Leads from one operator to that of another mass: scale M + shift + i twist gamma5. The same
/// holds on every coarse lattice.
struct MassChange {
  double scale = 1;
  double shift = 0;
  double twist = 0;
};

/// Such couplings, which must outlive it, at one mass and for a number of sources.
class CoarseOperator {
 public:
  CoarseOperator(const Couplings& couplings, int sources);
  CoarseOperator(const CoarseOperator&) = delete;
  CoarseOperator& operator=(const CoarseOperator&) = delete;
  ~CoarseOperator() = default;

  /// Before its first use, and once the couplings have changed.
  void set_mass(const MassChange& change);
  /// It has no adjoint, and solves only odd rows.
  EvenOddOperator rows() const;

 private:
  Sums apply(const Stencil& stencil, const Update& update) const;

  const Couplings& couplings_;
  double scale_ = 1;
  std::unique_ptr<Field> diagonal_;
  std::unique_ptr<Field> odd_inverse_;
  std::unique_ptr<Field> odd_sum_;
};

}  // namespace wcg::multigrid
