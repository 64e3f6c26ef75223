// Each command on several ranks, against the same command on one.

#include "mpi/comparisons.h"

namespace wcg::test {
namespace {

TEST(Ranks, PassVerifyOnTheCpuWithEveryDirectionCut) {
  for (const char* grid : {"2x1x1x2", "1x2x2x1"}) {
    EXPECT_EQ(json_on_grid(grid, "verify --thorough --backend cpu --lattice 4x4x4x4")["passed"],
              true);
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

TEST(Ranks, MeasureMovingMesonsOfTwistedAndSmearedQuarks) {
  const std::string mesons =
      "correlators --no-store --action staggered --mass 0.3,0.5 --pairs --theta 0.5,0,-1 "
      "--momentum 1,-1,2 "
      "--source point:3,1,2,5 --smear-links ape:0.4 --smear-sink 1 --smear-momentum 0.5,0,1 " +
      sample_file + " --backend ";
  const nlohmann::json expected = json_alone(mesons + "cpu")["mesons"].back();
  for (const auto& [grid, backend] :
       {std::pair("2x1x2x1", "cpu"), {"1x2x1x1", "compute --correction gpu"}})
    expect_same(json_on_grid(grid, mesons + backend)["mesons"].back(), expected, {"real", "imag"},
                1e-8, 1e-13);
}

TEST(Ranks, FixTheGaugeAndDrawNoiseForWalls) {
  for (const std::string source : {"wall:5", "z4:5"}) {
    const std::string wall = fmt::format(
        "correlators --backend cpu --no-store --kappa 0.08 --source {} {}", source, sample_file);
    expect_same(json_on_grid("2x1x1x2", wall), json_alone(wall), {"pion", "rho"}, 1e-8);
  }
}

TEST(Ranks, MeasureLoopsThatAreLongerThanTheirBlocks) {
  const std::string loops =
      "potential --backend cpu --no-store --size 3 --spatial-loops --smear-links hyp "
      "--smear-spatial-links stout:0.1 " +
      sample_file;
  expect_same(json_on_grid("2x2x1x1", loops), json_alone(loops), {"temporal", "spatial"}, 1e-12);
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
  EXPECT_EQ(shared.json()["ranks"], 3);
  EXPECT_EQ(occurrences(shared.err, "done in"), 4) << shared.err;
  EXPECT_EQ(occurrences(again.err, "taken from an earlier run"), 4) << again.err;
}

TEST(Ranks, SolveByMultigrid) {
  const std::string solve =
      "--action clover --csw 1 --kappa 0.13 --source z2 --gauge " + sample_file;
  const nlohmann::json alone = json_alone(solve + " --backend cpu");
  for (const char* options : {"cpu --multigrid-levels 3", "compute --multigrid-vectors 2"}) {
    const nlohmann::json found =
        json_on_grid("1x2x1x1", solve + " --solver multigrid --backend " + options);
    EXPECT_EQ(found["solver"], "multigrid");
    expect_same(found, alone, {"solution_norm2"}, 1e-8);
  }
}

TEST(Ranks, FindTheSameLowModes) {
  const std::string spectrum = "spectrum --backend cpu --lattice 4x4x2x4 --kappa 0.12 --count 2";
  expect_same(json_on_grid("2x1x1x1", spectrum), json_alone(spectrum), {"eigenvalues"}, 1e-9);
}

TEST(Ranks, SolveForSeveralMassesInTheFragmentStage) {
  const std::string solve = "--action staggered --mass 0.2,0.4 --source z2 --gauge " + sample_file;
  const nlohmann::json found = json_on_grid("1x1x1x2", solve + " --backend fragment");
  expect_same(found, json_alone(solve + " --backend cpu"), {"solution_norm2"}, 1e-8);
}

TEST(Ranks, SolveForOverlapQuarks) {
  const std::string solve =
      "--backend cpu --gauge unit --lattice 2x2x2x4 --action overlap --mass 0.5 --source z2";
  expect_same(json_on_grid("1x1x1x2", solve), json_alone(solve), {"solution_norm2"}, 1e-8);
}

TEST(Ranks, SolveForDomainWalls) {
  const std::string solve =
      "--lattice 2x2x4x4 --gauge random --action mobius --ls 4 --mass 0.5 --source z2";
  const nlohmann::json expected = json_alone(solve + " --backend cpu");
  for (const char* backend : {"cpu", "fragment", "compute"})
    expect_same(json_on_grid("1x1x1x2", solve + " --backend " + backend), expected,
                {"solution_norm2"}, 1e-8);
}

TEST(Ranks, TakeTheSameStepsWithImprovedActions) {
  const std::string hmc =
      "hmc --lattice 2x2x4x4 --start hot --thermalize 0 --trajectories 1 --steps 1 --length 0.05 "
      "--gauge-action symanzik "
      "--beta 4 --flavours 2,1 --backend cpu ";
  for (const char* quarks : {"--action hisq --mass 0.5,0.8 --naik-epsilon 0,-0.2",
                             "--action clover --kappa 0.1,0.09 --smear-links stout:0.1:2"}) {
    expect_same(json_on_grid("1x1x2x2", hmc + quarks), json_alone(hmc + quarks),
                {"plaquette", "dh", "force_quark2"}, 1e-5);
  }
  const std::string sweep =
      "generate --lattice 4x4x4x12 --beta 2.5 --gauge-action iwasaki --start hot --thermalize 0 "
      "--sweeps 1 --overrelax 0 --backend cpu";
  expect_same(json_on_grid("2x1x1x2", sweep), json_alone(sweep), {"plaquette"}, 1e-12);
}

std::string hot_sweeps(const ScratchFolder& folder, int sweeps, const std::string& backend) {
  return fmt::format(
      "generate --lattice 4x4x4x4 --beta 5.7 --start hot --thermalize 0 --overrelax {} --sweeps {} "
      "--output {} --backend {}",
      backend == "cpu" ? 1 : 0, sweeps, folder.file("u.milc"), backend);
}

TEST(Ranks, GenerateTheSameFieldAndResumeOnAnotherGrid) {
  const ScratchFolder one;
  const ScratchFolder many;
  const nlohmann::json expected = json_alone(hot_sweeps(one, 3, "cpu"));
  json_on_grid("2x1x1x1", hot_sweeps(many, 1, "cpu"));
  const nlohmann::json found = json_on_grid("1x2x1x2", hot_sweeps(many, 3, "cpu") + " --resume");
  expect_same(found, expected, {"plaquette_history"}, 1e-14);
  EXPECT_TRUE(read_file(many.file("u.milc")) == read_file(one.file("u.milc")));
}

TEST(Ranks, GenerateTheSameFieldWithShaders) {
  const ScratchFolder one;
  const ScratchFolder two;
  const std::string alone = hot_sweeps(one, 2, "fragment") + " --json";
  const nlohmann::json expected = json_of(run_program(alone, fixed_date + " GALLIVM_PERF=nopt"));
  expect_same(json_on_grid("2x1x1x1", hot_sweeps(two, 2, "fragment")), expected,
              {"plaquette_history"}, 1e-6);
  EXPECT_TRUE(read_file(two.file("u.milc")) == read_file(one.file("u.milc")));
}

TEST(Ranks, FlowAcrossCorners) {
  const std::string flow = "flow --time 0.1 --step 0.05 " + sample_file + " --backend ";
  const nlohmann::json expected = json_alone(flow + "cpu");
  const std::vector<std::string> keys{"energy_plaquette", "energy_clover", "charge"};
  expect_same(json_on_grid("2x1x2x1", flow + "cpu"), expected, keys, 1e-12);
  expect_same(json_on_grid("1x2x1x2", flow + "compute"), expected, keys, 1e-5, 1e-5);
}

std::string one_trajectory(const std::string& quarks, const std::string& backend) {
  return fmt::format(
      "hmc --beta 5.6 --gauge {} --thermalize 0 --trajectories 1 --length 0.2 --steps 2 {} "
      "--backend {}",
      sample_file, quarks, backend);
}

TEST(Ranks, TakeTheSameTrajectory) {
  for (const char* quarks : {"--kappa 0.1", "--action staggered --mass 0.5 --flavours 2"}) {
    const std::string hmc = one_trajectory(quarks, "cpu");
    expect_same(json_on_grid("2x1x1x2", hmc), json_alone(hmc),
                {"plaquette", "polyakov", "condensate", "dh"}, 0, 1e-8);
  }
}

TEST(Ranks, TakeTheSameTrajectoryWithShaders) {
  const std::string quarks = "--action staggered --mass 0.5";
  const nlohmann::json expected = json_alone(one_trajectory(quarks, "cpu"));
  const nlohmann::json found = json_on_grid("1x1x1x2", one_trajectory(quarks, "compute"));
  expect_same(found, expected, {"plaquette", "polyakov", "condensate"}, 0, 1e-5);
  expect_same(found, expected, {"dh"}, 0, 1e-3);
}

}  // namespace
}  // namespace wcg::test
