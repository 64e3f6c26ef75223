#pragma once

#include <array>
#include <functional>

#include "core/parallel.h"
#include "lattice/link.h"

namespace wcg {

/// One number out of a Sums.
struct Sum {
  /// Shaders rely on this order.
  enum class Part { norm2, dot, conjugate_dot, real_dot };

  Index serial = 0;
  Part part = Part::norm2;

  bool is_real() const { return part == Part::norm2 || part == Part::real_dot; }
};

/// A ticket for what an Update summed over the lattice. The numbers stay with the Backend, so a
/// solver can use them in coefficients without waiting for them.
struct Sums {
  /// A ticket is good until this many later ones have been issued.
  static constexpr Index lifetime = 256;

  Index serial = -1;

  Sum norm2() const { return {serial, Sum::Part::norm2}; }
  Sum dot() const { return {serial, Sum::Part::dot}; }
  Sum conjugate_dot() const { return {serial, Sum::Part::conjugate_dot}; }
  Sum real_dot() const { return {serial, Sum::Part::real_dot}; }
};

struct SumValues {
  Complex dot;
  double norm2 = 0;

  SumValues operator+(const SumValues& other) const {
    return {dot + other.dot, norm2 + other.norm2};
  }
};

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

  /// On the host.
  Complex value(const std::function<SumValues(Sums)>& values_of) const;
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
