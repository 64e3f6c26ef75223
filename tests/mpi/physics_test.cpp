// Each command on several ranks, against the same command on one.

#include "mpi/comparisons.h"

namespace wcg::test {
namespace {

TEST(Ranks, PassVerifyOnTheCpuWithEveryDirectionCut) {
  for (const char* grid : {"2x1x1x2", "1x2x2x1"}) {
    EXPECT_EQ(json_on_grid(grid, "verify --backend cpu --lattice 4x4x4x4")["passed"], true);
  }
}

TEST(Ranks, SmearAndContractAwayFromTheOrigin) {
  const std::string common =
      "correlators --backend cpu --no-store --source point:3,1,2,5 "
      "--smear-source 2 --smear-sink 1 " +
      sample_file;
  const std::string wilson = common + " --kappa 0.1";
  expect_same(json_on_grid("2x1x1x2", wilson), json_alone(wilson), {"pion", "rho", "nucleon"},
              1e-8);
  const std::string staggered = common + " --action staggered --mass 0.3";
  expect_same(json_on_grid("1x2x2x1", staggered), json_alone(staggered), {"pion", "rho"}, 1e-8);
}

TEST(Ranks, ShareAnEnsembleByFilesAndReuseItsResults) {
  const ScratchFolder folder;
  json_alone(
      "generate --backend cpu --lattice 4x4x4x4 --beta 5.7 --thermalize 2 --sweeps 4 "
      "--save-every 1 --output " +
      folder.path());
  const std::string measure = fmt::format(
      "correlators --backend cpu --action staggered --mass 0.3 --json {0}/*3.ildg {1} "
      "{0}/absent {0}/*[456].ildg",
      folder.path(), sample_file);
  const std::string store = " --store " + folder.file("kept");
  const Outcome alone = run_program(measure + " --no-store");
  const Outcome shared = run_program(measure + store + " --split-files", mpirun(3));
  const Outcome again = run_on_grid("1x1x2x1", measure + store);
  EXPECT_EQ(alone.json()["skipped"].size(), 2);
  for (const Outcome& outcome : {shared, again}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.json()["skipped"], alone.json()["skipped"]);
    expect_same(outcome.json(), alone.json(), {"pion", "pion_error", "lattice"}, 0);
  }
  EXPECT_EQ(occurrences(shared.err, "done in"), 4) << shared.err;
  EXPECT_EQ(occurrences(again.err, "taken from an earlier run"), 4) << again.err;
}

class RanksOnBackend : public testing::TestWithParam<std::string> {
 protected:
  static std::string backend() { return " --backend " + GetParam(); }
};

TEST_P(RanksOnBackend, GenerateTheSameFieldAndResumeOnAnotherGrid) {
  const auto generate = [](const ScratchFolder& folder, int sweeps) {
    return fmt::format(
        "generate --lattice 4x4x4x4 --beta 5.7 --start hot --thermalize 0 "
        "--overrelax 1 --sweeps {} --output {}{}",
        sweeps, folder.file("u.milc"), backend());
  };
  const ScratchFolder one;
  const ScratchFolder many;
  const nlohmann::json expected = json_alone(generate(one, 3));
  json_on_grid("2x1x1x1", generate(many, 1));
  const nlohmann::json found = json_on_grid("1x2x1x2", generate(many, 3) + " --resume");
  expect_same(found, expected, {"plaquette_history"}, 1e-6);
  EXPECT_TRUE(read_file(many.file("u.milc")) == read_file(one.file("u.milc")));
}

TEST_P(RanksOnBackend, FlowAlike) {
  const std::string flow = "flow --time 0.1 --step 0.05 " + sample_file + backend();
  expect_same(json_on_grid("2x1x2x1", flow), json_alone(flow),
              {"energy_plaquette", "energy_clover", "charge"}, 1e-6, 1e-6);
}

TEST_P(RanksOnBackend, TakeTheSameTrajectory) {
  const std::string quarks =
      GetParam() == "compute" ? "--action staggered --mass 0.5 --correction gpu" : "--kappa 0.1";
  const std::string hmc = fmt::format(
      "hmc --beta 5.6 --gauge {} --thermalize 0 --trajectories 1 --length 0.2 --steps 2 {}{}",
      sample_file, quarks, backend());
  const nlohmann::json expected = json_alone(hmc);
  const nlohmann::json found = json_on_grid("2x1x1x2", hmc);
  expect_same(found, expected, {"plaquette", "polyakov", "condensate"}, 0, 1e-5);
  expect_same(found, expected, {"dh"}, 0, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(, RanksOnBackend, testing::Values("cpu", "fragment", "compute"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wcg::test
