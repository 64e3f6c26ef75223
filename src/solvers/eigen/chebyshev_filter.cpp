#include "solvers/eigen/chebyshev_filter.h"

#include <algorithm>
#include <cmath>

namespace wcg {
namespace {

// The lowest mode grows by the cosh of this. More would cost the others their last digits.
constexpr double filter_strength = 4.5;
constexpr int highest_degree = 401;

}  // namespace

// Near the end of the interval, T_n grows as cosh(2 n sqrt(distance / width)).
ChebyshevFilter ChebyshevFilter::separating(double lowest, double last_wanted, double beyond,
                                            double upper) {
  const double range = upper - lowest;
  const double least_gap = range * std::pow(filter_strength / (2 * highest_degree), 2);
  // Where eigenvalues repeat, `beyond` may be no further up.
  const double cut =
      std::max(beyond, last_wanted + std::max((last_wanted - lowest) / 4, least_gap));
  if (cut - lowest > 0.75 * range) return {lowest, upper, 1};
  const double growth = std::acosh((upper + cut - 2 * lowest) / (upper - cut));
  return {cut, upper, std::min(static_cast<int>(filter_strength / growth) | 1, highest_degree)};
}

double ChebyshevFilter::inverse(double image) const {
  const double x = degree == 1 ? image : -std::cosh(std::acosh(std::max(-image, 1.0)) / degree);
  return (upper + cut + x * (upper - cut)) / 2;
}

// T_{n+1} = 2 x T_n - T_{n-1}, each in one sweep and in the place of the one before the last.
void ChebyshevFilter::apply(LinearOperator& matrix, const Field& in, std::unique_ptr<Field>& out,
                            std::unique_ptr<Field>& scratch) const {
  const double slope = 2 / (upper - cut);
  const double offset = -(upper + cut) / (upper - cut);
  matrix.apply(in, {.result = out.get(), .factor = slope, .terms = {{offset, &in}}});
  for (int n = 1; n < degree; ++n) {
    matrix.apply(*out, {.result = scratch.get(),
                        .factor = 2 * slope,
                        .terms = {{2 * offset, out.get()}, {-1.0, n == 1 ? &in : scratch.get()}}});
    std::swap(out, scratch);
  }
}

}  // namespace wcg
