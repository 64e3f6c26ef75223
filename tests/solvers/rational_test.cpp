#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error.h"
#include "solvers/rational/power.h"

namespace wcg {
namespace {

void expect_power(double power, double low, double high, double error) {
  SCOPED_TRACE(fmt::format("x^-{} from {} to {}", power, low, high));
  const RationalPower r = approximate_inverse_power(power, low, high, error);
  for (int i = 0; i <= 1000; ++i) {
    const double x = low * std::pow(high / low, i / 1000.0);
    ASSERT_NEAR(r.value(x) * std::pow(x, power), 1, error) << x;
    ASSERT_NEAR(r.value(x) * r.reciprocal(x), 1, power < 0.5 ? 1e-11 : 1e-7) << x;
  }
  EXPECT_GT(std::ranges::min(r.value.shifts), 0);
  EXPECT_GT(std::ranges::min(r.value.residues), 0);
  EXPECT_GT(std::ranges::min(r.reciprocal.shifts), 0);
  EXPECT_LT(r.error, 1.03 * r.smallest_peak);
}

TEST(Rational, IsMinimaxForEveryPowerInUse) {
  for (const double power : {0.125, 0.25, 0.375, 0.5, 0.75}) {
    expect_power(power, 0.1, 160, 1e-3);
    expect_power(power, 0.02, 400, 1e-10);
    expect_power(power, 1e-3, 1.6e4, 1e-12);
    expect_power(power, 30, 30.5, 1e-10);
  }
}

TEST(Rational, HasZolotarevsErrorForTheSquareRoot) {
  const RationalPower r = approximate_inverse_power(0.5, 1, 1e6, 1e-8);
  const auto degree = static_cast<double>(r.value.shifts.size());
  const double rate = std::numbers::pi * std::numbers::pi / std::log(16e6);
  EXPECT_NEAR(r.error / (4 * std::exp(-(2 * degree + 1) * rate)), 1, 1e-3);
  EXPECT_GT(r.error * std::exp(2 * rate), 1e-8);
}

TEST(Rational, RefusesAnErrorBelowRounding) {
  EXPECT_THROW(approximate_inverse_power(0.25, 1, 100, 1e-25), NumericalError);
}

}  // namespace
}  // namespace wcg
