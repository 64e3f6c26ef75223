#pragma once

#include <array>
#include <span>

#include "lattice/sums.h"

namespace wcg {

/// Zero where the denominator is, so that a solver which has converged exactly stays where it is.
struct Ratio {
  Sum numerator;
  Sum denominator;
};

/// A constant times up to two ratios of sums, worked out wherever it is used.
struct Coefficient {
  Complex constant = 1;
  int ratio_count = 0;
  std::array<Ratio, 2> ratios{};

  Coefficient() = default;
  Coefficient(double value) : constant(value) {}
  Coefficient(Complex value) : constant(value) {}

  std::span<const Ratio> used_ratios() const { return std::span(ratios).first(ratio_count); }
  /// On the host, which waits for the sums.
  Complex value() const {
    Complex product = constant;
    for (const Ratio& ratio : used_ratios()) {
      const Complex denominator = ratio.denominator.value();
      product *= denominator == 0.0 ? 0.0 : ratio.numerator.value() / denominator;
    }
    return product;
  }
};

inline Coefficient operator/(const Sum& numerator, const Sum& denominator) {
  Coefficient quotient;
  quotient.ratios[quotient.ratio_count++] = {numerator, denominator};
  return quotient;
}

inline Coefficient operator*(Coefficient a, const Coefficient& b) {
  a.constant *= b.constant;
  for (int i = 0; i < b.ratio_count; ++i) a.ratios.at(a.ratio_count++) = b.ratios[i];
  return a;
}

inline Coefficient operator-(const Coefficient& a) { return a * -1.0; }

}  // namespace wcg
