#pragma once

#include <vector>

namespace wcg {

/// constant + sum_i residues[i] / (x + shifts[i])
struct PartialFractions {
  double constant = 0;
  std::vector<double> shifts;
  std::vector<double> residues;

  double operator()(double x) const;
};

/// A rational function close to x^-power. Its shifts and those of its reciprocal are positive and
/// rise, so that multi-shift CG can apply either.
struct RationalPower {
  PartialFractions value;
  PartialFractions reciprocal;
  /// The largest and the smallest peak of the relative error. No function of this degree has an
  /// error below the smallest (de la Vallee Poussin).
  double error = 0;
  double smallest_peak = 0;
};

/// The minimax approximation on [low, high] of the lowest degree that has at most this relative
/// error, for a power between 0 and 1. Throws a NumericalError if rounding does not allow it.
RationalPower approximate_inverse_power(double power, double low, double high, double error);

}  // namespace wcg
