#pragma once

#include <algorithm>

#include "solvers/eigen/modes.h"

namespace wcg {

/// A polynomial that stays within [-1, 1] from `cut` to `upper`, and falls ever more steeply below
/// the cut. Its degree is odd, so the order of the eigenvalues below the cut is kept, and nothing
/// above `upper` can pass for a low mode. By default it is the identity.
struct ChebyshevFilter {
  double cut = -1;
  double upper = 1;
  int degree = 1;

  /// One that sets the eigenvalues from `lowest` to `last_wanted` well apart from the rest.
  /// `beyond` is a bound on an eigenvalue a little further up.
  static ChebyshevFilter separating(double lowest, double last_wanted, double beyond, double upper);

  /// By how much it magnifies the matrix's rounding, where the spectrum is narrow and far from
  /// zero.
  double noise_gain() const { return std::max(1.0, upper / (upper - cut)); }
  /// The eigenvalue that has this image, or the cut if there could be several.
  double inverse(double image) const;
  /// Leaves the polynomial of the matrix times `in` in `out`. It may exchange `out` and `scratch`.
  void apply(LinearOperator& matrix, const Field& in, std::unique_ptr<Field>& out,
             std::unique_ptr<Field>& scratch) const;
};

}  // namespace wcg
