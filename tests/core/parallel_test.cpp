#include "core/parallel.h"

#include <gtest/gtest.h>

namespace wcg {
namespace {

TEST(Parallel, SumsHaveTheSameBitsOnAnyNumberOfThreads) {
  constexpr Index count = 100'003;
  const auto term = [](Index i) { return 1.0 / static_cast<double>((i + 1) * (i + 2)); };
  const int original = thread_count();
  set_thread_count(1);
  const double serial = parallel_sum(count, term);
  set_thread_count(5);
  EXPECT_EQ(parallel_sum(count, term), serial);
  set_thread_count(original);
  EXPECT_NEAR(serial, 1 - 1.0 / (count + 1), 1e-15);
}

TEST(Parallel, MaximumKeepsANaN) {
  const auto value = [](Index i) { return i == 70 ? std::nan("") : static_cast<double>(i); };
  EXPECT_EQ(parallel_max(70, value), 69);
  EXPECT_TRUE(std::isnan(parallel_max(1000, value)));
}

}  // namespace
}  // namespace wcg
