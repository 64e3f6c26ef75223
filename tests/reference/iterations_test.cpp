#include <gtest/gtest.h>

#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

class OnAThermalisedField : public testing::Test {
 protected:
  static nlohmann::json solve(const std::string& options) {
    static const test::ScratchFolder folder;
    static const std::string field = test::shell_word(folder.file("b6.ildg"));
    static const test::Outcome generated = test::run_program(
        "generate --lattice 8^4 --beta 6 --thermalize 40 --sweeps 1 --backend cpu --threads 1 "
        "--output " +
        field);
    const test::Outcome outcome =
        test::run_program("--source gaussian --json --threads 1 --gauge " + field + ' ' + options);
    EXPECT_EQ(outcome.status, 0) << generated.err << outcome.err;
    return outcome.json();
  }
};

// The residual falls quickly at first, which must not earn a long run without a reliable update.
TEST_F(OnAThermalisedField, HalfPrecisionSolvesForALightStaggeredQuark) {
  const nlohmann::json half =
      solve("--action staggered --mass 0.002 --backend compute --precision half --correction gpu");
  EXPECT_GT(half["iterations"], 300);
  EXPECT_EQ(half["precision"], "half");
  EXPECT_GE(half["corrections"], 8);
}

TEST_F(OnAThermalisedField, CostlyUpdatesAreRarer) {
  const std::string light = "--action staggered --mass 0.01 --backend compute --correction ";
  EXPECT_LT(solve(light + "cpu")["corrections"], solve(light + "gpu")["corrections"]);
}

TEST_F(OnAThermalisedField, TheDefaultCopesBeyondTheCriticalKappa) {
  EXPECT_LT(solve("--kappa 0.17 --backend cpu")["iterations"], 2000);
}

// The heavy quark comes first, and must not be the one that multigrid is set up for.
TEST_F(OnAThermalisedField, MultigridHardlySlowsDownForALightQuark) {
  const std::string quarks = "--backend cpu --kappa 0.1,0.145,0.156 --solver ";
  const nlohmann::json multigrid = solve(quarks + "multigrid --multigrid-vectors 12")["solutions"];
  const nlohmann::json krylov = solve(quarks + "bicgstab")["solutions"];
  const int light = multigrid[2]["iterations"];
  EXPECT_EQ(multigrid[2]["solver"], "multigrid");
  EXPECT_LE(light, 2 * multigrid[1]["iterations"].get<int>());
  EXPECT_LE(5 * light, krylov[2]["iterations"]);
  EXPECT_EQ(multigrid[0]["multigrid"], multigrid[2]["multigrid"]) << "one set-up serves all";
}

}  // namespace
}  // namespace wcg
