#pragma once

#include <cmath>
#include <span>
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

  /// Each power costs a load of a vector, and those of an inverse fall geometrically. So the last
  /// ones are left out where they are below the rounding of the vectors.
  std::span<const double> coefficients() const {
    constexpr std::array rounding{0x1p-17, 0x1p-25, 0x1p-56};
    std::span<const double> kept = polynomial.coefficients;
    const double least =
        rounding[static_cast<int>(vectors.type().precision())] * std::abs(kept.front());
    while (std::abs(kept.back()) < least) kept = kept.first(kept.size() - 1);
    return kept;
  }
  /// Where the upper spins, which P+ keeps, come from.
  int upper_step() const { return adjoint ? 1 : -1; }
  /// The parts of the field from one slice to the next.
  int stride() const { return vectors.type().part(Parity::even, 1); }
};

}  // namespace wcg
