#pragma once

#include <vector>

#include "lattice/field.h"

namespace wcg {

/// The sum of coefficients[k] T^k on Wilson vectors, where T is a step in the fifth dimension:
/// (T psi)_s = P+ psi_(s - 1) + P- psi_(s + 1), times `wall_factor` for a step around its end.
struct SlicePolynomial {
  /// No more than the vectors have slices.
  std::vector<double> coefficients;
  double wall_factor = 0;
};

/// One use of such a polynomial or of its adjoint, which steps the other way.
struct SliceStencil {
  const SlicePolynomial& polynomial;
  /// It must not be written by the same update.
  const Field& vectors;
  bool adjoint = false;

  /// Where the upper spins, which P+ keeps, come from.
  int upper_step() const { return adjoint ? 1 : -1; }
  /// The parts of the field from one slice to the next.
  int stride() const { return vectors.type().part(Parity::even, 1); }
};

}  // namespace wcg
