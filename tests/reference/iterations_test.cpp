// What low precision costs on a real gauge field, where the quarks are light.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/program.h"
#include "support/reference.h"

namespace wcg {
namespace {

int iterations(const std::string& problem, const std::string& options) {
  const test::Outcome outcome = test::run_program(
      fmt::format("--gauge {} --source gaussian --json {} {}",
                  test::reference_path("gauge/milc_8x8x8x8_le.milc"), problem, options));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.json().at("iterations");
}

// The residual falls quickly at first, which must not earn a long leg without a correction.
TEST(Iterations, HalfPrecisionCostsAtMostATenthMoreForALightStaggeredQuark) {
  SKIP_WITHOUT_REFERENCE();
  const std::string problem = "--action staggered --mass 0.001";
  const int pure = iterations(problem, "--backend cpu");
  EXPECT_GT(pure, 400);
  EXPECT_LE(iterations(problem, "--backend compute --precision half"), 1.1 * pure);
}

TEST(Iterations, SinglePrecisionCostsBiCgStabAtMostATenthMoreAtTheCriticalKappa) {
  SKIP_WITHOUT_REFERENCE();
  const std::string problem = "--kappa 0.157 --solver bicgstab";
  const int pure = iterations(problem, "--backend cpu");
  EXPECT_GT(pure, 120);
  EXPECT_LE(iterations(problem, "--backend compute --correction gpu"), 1.1 * pure);
}

// With the omega that minimises each residual it takes about three times as many.
TEST(Iterations, BiCgStabKeepsUpWithCgJustBeyondTheCriticalKappa) {
  SKIP_WITHOUT_REFERENCE();
  EXPECT_LE(iterations("--kappa 0.16 --solver bicgstab", "--backend cpu"),
            1.5 * iterations("--kappa 0.16", "--backend cpu"));
}

}  // namespace
}  // namespace wcg
