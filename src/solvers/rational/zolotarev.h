#pragma once

#include <vector>

namespace wcg {

/// The best rational approximation of its degree to an inverse square root, in relative error:
/// 1 / sqrt(y) = sum_l weights[l] / (y + shifts[l]). With y = x^2, x times it is the sign of x.
struct Zolotarev {
  /// Positive and rising.
  std::vector<double> shifts;
  std::vector<double> weights;
  /// The largest within the range.
  double error = 0;

  /// With `poles` terms, for y from `lower` to `upper`.
  static Zolotarev of_degree(int poles, double lower, double upper);

  double operator()(double y) const;
};

/// Maps [0, 1] to [1, 1 / k2] by Jacobi's nd^2, under which the nodes and the peaks of that
/// approximation's error are evenly spaced. k2 is at most a half.
double zolotarev_point(double fraction, double k2);

}  // namespace wcg
