#include "analysis/statistics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/error.h"

namespace wcg {
namespace {

TEST(Jackknife, OfAMeanIsTheStandardError) {
  for (const double unit : {1.0, 1e-200}) {
    const Estimate mean = jackknife_mean(std::vector{1 * unit, 2 * unit, 4 * unit, 9 * unit});
    EXPECT_DOUBLE_EQ(mean.value, 4 * unit);
    EXPECT_NEAR(mean.error / unit, std::sqrt((9 + 4 + 0 + 25) / 12.0), 1e-14);
  }
}

TEST(Jackknife, KeepsTheCorrelationBetweenQuantities) {
  const auto ratio_and_square = [](const Sample& means) {
    return std::vector{means[1] / means[0], means[0] * means[0]};
  };
  const std::vector<Estimate> found = jackknife({{1, 3}, {3, 9}, {5, 15}}, ratio_and_square);
  EXPECT_DOUBLE_EQ(found[0].value, 3);
  EXPECT_NEAR(found[0].error, 0, 1e-14);
  // The replicas are 16, 9 and 4.
  EXPECT_DOUBLE_EQ(found[1].value, 9);
  EXPECT_NEAR(found[1].error, std::sqrt(2.0 / 3 * (256 + 81 + 16 - 29.0 * 29 / 3)), 1e-13);
}

TEST(Jackknife, InBinsIsNotFooledByRepeats) {
  const std::vector<double> repeated{1, 1, 2, 2, 4, 4, 9, 9};
  EXPECT_NEAR(jackknife_mean(repeated, 2).error, std::sqrt(38 / 12.0), 1e-14);
}

TEST(Jackknife, GivesNoErrorFromTooFewSamples) {
  EXPECT_EQ(jackknife_mean(std::vector{7.0}).value, 7);
  EXPECT_TRUE(std::isnan(jackknife_mean(std::vector{7.0}).error));
  EXPECT_TRUE(std::isnan(jackknife_mean(std::vector{1.0, 2.0, 3.0}, 2).error));
  EXPECT_THROW(jackknife_means({}), Error);
  EXPECT_THROW(jackknife_means({Sample(1), Sample(2)}), Error);
}

}  // namespace
}  // namespace wcg
