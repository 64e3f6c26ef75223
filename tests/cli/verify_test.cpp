#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "support/program.h"

namespace wcg::test {
namespace {

// Each shader runs only briefly, so it is compiling that takes the time.
const std::string unoptimised = "GALLIVM_PERF=nopt";

TEST(VerifyCommand, PassesForEveryOperatorOnEveryBackEnd) {
  const Outcome outcome = run_program("verify --thorough --lattice 4x4x4x8 --json", unoptimised);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json json = outcome.json();
  EXPECT_EQ(json["passed"], true);
  std::set<std::string> covered;
  for (const auto& check : json["checks"]) {
    EXPECT_LE(check["error"], check["tolerance"]) << check;
    const std::string name = check["name"];
    covered.insert(check["backend"].get<std::string>() + ' ' + name.substr(0, name.find(" (")));
  }
  for (const std::string backend : {"fragment ", "compute ", "cpu "}) {
    EXPECT_TRUE(covered.contains(backend + "dot product"));
    for (const char* what : {"restriction", "prolongation", "coarse operator", "Galerkin identity",
                             "gamma5-hermiticity"}) {
      EXPECT_TRUE(covered.contains(backend + "multigrid level 3: " + what)) << backend << what;
    }
    EXPECT_TRUE(covered.contains(backend + "wilson solve by multigrid"));
    for (const char* what :
         {"sign squared", "Ginsparg-Wilson relation", "operator", "solve by cg"}) {
      EXPECT_TRUE(covered.contains(backend + "overlap " + what)) << backend << what;
    }
    for (const char* action : {"wilson ", "clover ", "twisted ", "staggered ", "hisq "}) {
      for (const char* what :
           {"operator", "adjoint", "Schur complement", "solve by cg", "gamma5-hermiticity",
            "gauge covariance", "antiperiodic plane wave"}) {
        EXPECT_TRUE(covered.contains(backend + action + what)) << backend << action << what;
      }
    }
  }
}

TEST(QuickVerify, LeadsWithItsOutcomeAndSaysWhatRan) {
  const std::string verify = "verify --lattice 4x2x2x4 --backend cpu --seed 5";
  const nlohmann::json json = run_program(verify + " --json").json();
  EXPECT_EQ(json["thorough"], false);
  EXPECT_EQ(json["seed"], 5);
  EXPECT_EQ(json["gauge"], "random SU(3) field, seed 5");
  EXPECT_EQ(json["actions"].size(), 6);
  EXPECT_THAT(run_program(verify).out,
              testing::StartsWith(fmt::format("PASSED: {0} of {0} checks", json["checks"].size())));
}

TEST(BenchVerdict, IsOfALightQuarkOnAThermalisedFieldBesideTheCpu) {
  const Outcome outcome = run_program(
      "bench --lattice 4^4 --action staggered --links 18 --backend fragment --json", unoptimised);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json json = outcome.json();
  EXPECT_THAT(json["gauge"], testing::ContainsRegex("beta 6.0.*plaquette 0.(58|59|60)"));
  EXPECT_THAT(json["driver"], testing::HasSubstr("OpenGL"));
  EXPECT_EQ(json["solves"].back()["backend"], "cpu");
  EXPECT_GT(json["solves"].back()["iterations"], 100);
  EXPECT_THAT(json["verdict"], testing::HasSubstr("double precision on the CPU"));
}

TEST(BenchCommand, HasARowForEachKernelAndComparesMixedWithDoublePrecision) {
  const Outcome outcome =
      run_program("bench --lattice 4x4x4x8 --action wilson --links 12 --multigrid-vectors 4 --json",
                  unoptimised);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json json = outcome.json();
  EXPECT_GT(json["copy_gbs"], 0);
  // Half and single in both stages, and double in compute and on the host.
  EXPECT_EQ(json["solves"].size(), 6);
  // Two rows for each of those, and three of multigrid for all but one.
  ASSERT_EQ(json["results"].size(), 27);
  for (const auto& row : json["results"]) {
    if (row["kernel"] != "wilson_hopping") continue;
    const double flops = 1e3 * row["gflops"].get<double>() * row["microseconds"].get<double>();
    EXPECT_NEAR(flops, 1320 * 256, 1e-3);
  }
}

}  // namespace
}  // namespace wcg::test
