#include "spin/onsager.h"

#include <cmath>

namespace wcg::spin {

double onsager_energy(double temperature) {
  const double tanh = std::tanh(2 / temperature);
  const double factor = 2 * tanh * tanh - 1;
  // The elliptic integral is pi/2 over the arithmetic-geometric mean of 1 and |factor|.
  double a = 1;
  double b = std::abs(factor);
  for (int step = 0; step < 12; ++step) {
    const double mean = (a + b) / 2;
    b = std::sqrt(a * b);
    a = mean;
  }
  return -(1 + factor / a) / tanh;
}

double onsager_magnetization(double temperature) {
  const double order = 1 - std::pow(std::sinh(2 / temperature), -4);
  return order > 0 ? std::pow(order, 0.125) : 0;
}

}  // namespace wcg::spin
