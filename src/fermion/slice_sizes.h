#pragma once

#include <limits>
#include <vector>

#include "lattice/quark_field.h"

namespace wcg {

/// The time slices on which a residual is too large beside the solution.
struct Shortfall {
  std::vector<int> slices;
  /// The norm of the residual on those slices, and the least that one of them may keep.
  double residual = 0;
  double allowed = std::numeric_limits<double>::infinity();
};

/// The norms of a solution and of its residual on each time slice.
class SliceSizes {
 public:
  SliceSizes(const QuarkField& x, const QuarkField& residual);

  double whole_x() const;
  /// A residual below `least` counts as none.
  Shortfall shortfall(double tolerance, double least = 0) const;

 private:
  std::vector<double> x_;
  std::vector<double> residual_;
};

/// Sets all other time slices to zero. `slices` is sorted.
void keep_only(QuarkField& field, const std::vector<int>& slices);

}  // namespace wcg
