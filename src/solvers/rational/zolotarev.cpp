// For y in [1, 1 / k^2] and n poles, the approximation is a constant times
//   prod_{l=1}^{n-1} (y + c_{2l}) / prod_{l=1}^{n} (y + c_{2l-1}),   c_j = sc^2(j K' / 2n; k'),
// and its error takes its extremes, in turn, at y = (1 + c_j) / (1 + k^2 c_j).

#include "solvers/rational/zolotarev.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wcg {
namespace {

double arithmetic_geometric_mean(double a, double b) {
  for (int step = 0; step < 12; ++step) {
    const double mean = (a + b) / 2;
    b = std::sqrt(a * b);
    a = mean;
  }
  return a;
}

/// sc^2(fraction K'; k') for a fraction up to a half, by theta functions of an imaginary argument.
/// They keep their digits for a small k, where the usual algorithms lose half.
double sc_squared(double fraction, double k) {
  const double log_nome = -std::numbers::pi * arithmetic_geometric_mean(1, std::sqrt(1 - k * k)) /
                          arithmetic_geometric_mean(1, k);
  const double v = -log_nome * fraction / 2;
  double theta1 = 0;
  double theta4 = -1;
  for (int j = 0; j < 6; ++j) {
    const double sign = j % 2 == 0 ? 2 : -2;
    theta1 += sign * std::exp(log_nome * (j + 0.5) * (j + 0.5)) * std::sinh((2 * j + 1) * v);
    theta4 += sign * std::exp(log_nome * j * j) * std::cosh(2 * j * v);
  }
  return theta1 * theta1 / (k * theta4 * theta4);
}

}  // namespace

double zolotarev_point(double fraction, double k2) {
  const double c = sc_squared(std::min(fraction, 1 - fraction), std::sqrt(k2));
  const double point = (1 + c) / (1 + k2 * c);
  return fraction <= 0.5 ? point : 1 / (k2 * point);
}

Zolotarev Zolotarev::of_degree(int poles, double lower, double upper) {
  lower = std::min(lower, upper / 2);
  const double k2 = lower / upper;
  std::vector<double> c(2 * poles);
  for (int j = 1; j < 2 * poles; ++j) {
    c[j] = j <= poles ? sc_squared(0.5 * j / poles, std::sqrt(k2)) : 1 / (k2 * c[2 * poles - j]);
  }

  Zolotarev result;
  for (int j = 1; j < 2 * poles; j += 2) {
    // Each zero goes with a neighbouring pole, so that the product stays near 1.
    double residue = 1;
    for (int zero = 2; zero < 2 * poles; zero += 2) {
      residue *= (c[zero] - c[j]) / (c[zero < j ? zero - 1 : zero + 1] - c[j]);
    }
    result.shifts.push_back(lower * c[j]);
    result.weights.push_back(residue);
  }
  const auto ratio = [&](double y) { return std::sqrt(y) * result(y); };
  const double least = ratio(lower);
  const double most = ratio(lower * zolotarev_point(0.5 / poles, k2));
  for (double& weight : result.weights) weight *= 2 / (least + most);
  result.error = std::abs(most - least) / (most + least);
  return result;
}

double Zolotarev::operator()(double y) const {
  double sum = 0;
  for (std::size_t l = 0; l < shifts.size(); ++l) sum += weights[l] / (y + shifts[l]);
  return sum;
}

}  // namespace wcg
