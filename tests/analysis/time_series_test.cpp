#include "analysis/time_series.h"

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/statistics.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

// x <- r x + noise has the autocorrelation time (1 + r) / (2 (1 - r)).
TEST(TimeSeries, FindsTheTimeAndErrorOfAnAutoregressiveChain) {
  for (const int length : {30000, 300000}) {
    for (const double r : {0.0, 0.9}) {
      SiteRandom random(1, RandomUse::noise, 0);
      std::vector<double> series{0};
      while (std::ssize(series) < length)
        series.push_back(r * series.back() + random.gaussian().real());
      const double exact_time = (1 + r) / (2 * (1 - r));
      const double exact_error = std::sqrt(exact_time / (1 - r * r) / length);

      const double time = autocorrelation_time(series);
      const Binning binning = choose_binning(length, time);
      EXPECT_NEAR(time / exact_time, 1, 0.25);
      EXPECT_TRUE(binning.sufficient);
      EXPECT_NEAR(jackknife_mean(series, binning.size).error / exact_error, 1, 0.25);
    }
  }
}

TEST(TimeSeries, CopesWithShortAndConstantChains) {
  EXPECT_EQ(autocorrelation_time({}), 0.5);
  EXPECT_EQ(autocorrelation_time(std::vector(100, 0.1)), 0.5);
  EXPECT_EQ(choose_binning(3, 0.5).size, 1);
  EXPECT_FALSE(choose_binning(1000, 10).sufficient);
}

// Over many chains of 200 values, the errors are on average the scatter of the means.
TEST(TimeSeries, GivesShortChainsHonestErrors) {
  constexpr int chains = 200;
  for (const double r : {0.0, 0.85}) {
    double scatter = 0;
    double claimed = 0;
    for (int chain = 0; chain < chains; ++chain) {
      SiteRandom random(1, RandomUse::noise, chain);
      std::vector<Sample> samples{{random.gaussian().real() / std::sqrt(1 - r * r)}};
      while (samples.size() < 200)
        samples.push_back({r * samples.back()[0] + random.gaussian().real()});
      const Estimate mean = jackknife_means(samples, std::nullopt).front();
      scatter += mean.value * mean.value;
      claimed += mean.error * mean.error;
    }
    EXPECT_NEAR(std::sqrt(claimed / scatter), 1, 0.12) << r;
  }
}

}  // namespace
}  // namespace wcg
