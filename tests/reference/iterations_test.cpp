// What low precision costs on a real gauge field, where the quarks are light.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/program.h"
#include "support/reference.h"

namespace wcg {
namespace {

int staggered_iterations(const std::string& options) {
  const test::Outcome outcome = test::run_program(
      fmt::format("--gauge {} --action staggered --mass 0.001 --source gaussian --json {}",
                  test::reference_path("gauge/milc_8x8x8x8_le.milc"), options));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.json().at("iterations");
}

// The residual falls quickly at first, which must not earn a long leg without a correction.
TEST(Iterations, HalfPrecisionCostsAtMostATenthMoreForALightStaggeredQuark) {
  SKIP_WITHOUT_REFERENCE();
  const int pure = staggered_iterations("--backend cpu");
  EXPECT_GT(pure, 400);
  EXPECT_LE(staggered_iterations("--backend compute --precision half"), 1.1 * pure);
}

}  // namespace
}  // namespace wcg
