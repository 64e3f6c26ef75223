// Smearing, gauge fixing, lists of mesons and the potential, as users ask for them.

#include <fmt/ranges.h>

#include <set>

#include "io/quark_file.h"
#include "support/captured.h"
#include "support/in_folder.h"

namespace wcg {
namespace {

class Measurements : public test::InFolder {
 protected:
  void SetUp() override {
    results(
        "generate --backend cpu --lattice 4x4x4x4 --beta 5.7 --thermalize 3 --sweeps 3 "
        "--save-every 1 --output e/");
    for (const auto& entry : std::filesystem::directory_iterator(folder.file("e"))) {
      if (entry.path().extension() == ".ildg")
        std::filesystem::copy(entry, folder.file("u"),
                              std::filesystem::copy_options::overwrite_existing);
    }
  }

  nlohmann::json hadrons(const std::string& arguments) const {
    return results("correlators --backend cpu --threads 1 " + arguments);
  }
};

TEST_F(Measurements, WhatMovesOrOscillatesIsNotTakenForAMass) {
  EXPECT_FALSE(hadrons("u --kappa 0.1 --theta 2,0,0").contains("nucleon"));
  const nlohmann::json mesons =
      hadrons("u --action staggered --mass 0.2,0.5 --pairs --momentum 1,0,0")["mesons"];
  for (const auto& meson : mesons) {
    const bool is_goldstone = meson["quarks"][0] == meson["quarks"][1] && meson["momentum"][0] == 0;
    EXPECT_EQ(meson["fit"]["model"], is_goldstone ? "cosh" : "cosh with partner");
  }
  EXPECT_THAT(run("correlators u --backend cpu --action staggered --mass 0.5 --momentum 2,0,0").err,
              testing::HasSubstr("beyond L/4"));
}

TEST_F(Measurements, NoFileIsBlamedForABadSizeOfLoops) {
  const test::Outcome outcome = run("potential e/*.ildg --size 4 --backend cpu");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("skipping")));
}

TEST_F(Measurements, SmearedLinksAreTheSameSavedOrMadeOnTheWay) {
  const nlohmann::json saved = results("convert u s.ildg --smear-links ape:0.5:2 --backend cpu");
  EXPECT_EQ(saved["smear_links"], "ape:0.5:2");
  EXPECT_EQ(results("info s.ildg")["plaquette"],
            results("info u --smear-links ape:0.5:2 --backend cpu")["plaquette"]);
  const std::string quark =
      " --action clover --kappa 0.1 --smear-sink 1 --smear-spatial-links stout:0.1";
  EXPECT_NEAR(hadrons("s.ildg" + quark)["nucleon"][2].get<double>() /
                  hadrons("u --smear-links ape:0.5:2" + quark)["nucleon"][2].get<double>(),
              1, 1e-9);
}

TEST_F(Measurements, AWallFixesItsGaugeAndAFailureToDoSoHasStatusOne) {
  const nlohmann::json fixed = results("convert u c.ildg --fix-gauge coulomb --backend cpu");
  EXPECT_LT(fixed["gauge_fixing"]["theta"], 1e-14);
  EXPECT_NEAR(fixed["plaquette"].get<double>(), results("info u")["plaquette"].get<double>(),
              1e-14);
  const std::string wall = " --action staggered --mass 0.3 --source wall:1";
  EXPECT_EQ(hadrons("u" + wall)["pion"], hadrons("c.ildg --fix-gauge none" + wall)["pion"]);
  EXPECT_NE(hadrons("u" + wall)["pion"], hadrons("u --fix-gauge none" + wall)["pion"]);

  for (const std::string& command : {std::string("convert u l.ildg"), "correlators u" + wall}) {
    const test::Outcome outcome =
        run(command + " --backend cpu --fix-gauge landau --gauge-sweeps 2");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("--gauge-sweeps"));
  }
  EXPECT_FALSE(exists("l.ildg"));
}

TEST_F(Measurements, SourcesAreAveragedAndEachIsStored) {
  const std::string quark = "u --action staggered --mass 0.3";
  const double first = hadrons(quark)["pion"][1];
  const double second = hadrons(quark + " --source point:1,2,3,2")["pion"][1];
  const nlohmann::json both = hadrons(quark + " --source point --source point:1,2,3,2");
  EXPECT_DOUBLE_EQ(both["pion"][1].get<double>(), (first + second) / 2);
  EXPECT_EQ(both["averaged"], 1);
  EXPECT_EQ(both["files"][0]["reused"], true);
}

TEST_F(Measurements, EveryParameterKeepsResultsApartInTheStoreAndTheCsv) {
  const std::string twisted = "--action twisted --kappa 0.05 --mesons-only --smear-source 1 --mu ";
  const std::string hisq = "--action hisq --mass 1";
  std::set<std::string> labels;
  std::set<double> pions;
  const std::vector<std::string> runs{twisted + "0.1",
                                      twisted + "0.2",
                                      twisted + "0.1 --theta 1,0,0",
                                      twisted + "0.1 --anisotropy 2",
                                      twisted + "0.1 --nu 2",
                                      twisted + "0.1 --csw-t 1",
                                      twisted + "0.1 --smear-links stout:0.1",
                                      twisted + "0.1 --smear-spatial-links ape:0.3",
                                      twisted + "0.1 --smear-momentum 0.5,0,0",
                                      twisted + "0.1 --source z2:0",
                                      twisted + "0.1 --source z2:0 --seed 2",
                                      hisq,
                                      hisq + " --naik-epsilon -0.2"};
  for (const std::string& each : runs) {
    pions.insert(hadrons("u --tol 1e-6 --output c.csv " + each)["pion"][1].get<double>());
    const std::string csv = bytes("c.csv");
    const std::vector<std::string_view> lines = split(csv, "\n");
    std::vector<std::string_view> cells = split(lines[1], ",");
    EXPECT_EQ(cells.size(), split(lines[0], ",").size());
    cells[6] = "";
    labels.insert(fmt::format("{}", fmt::join(cells, ",")));
  }
  EXPECT_EQ(pions.size(), runs.size());
  EXPECT_EQ(labels.size(), runs.size());
}

TEST_F(Measurements, PairsResumeAndPlotTheirDispersion) {
  const std::string quarks =
      "e/*.ildg --action twisted --kappa 0.08 --mu 0.1,0.3 --mesons-only --momentum 1,0,0 --tol "
      "1e-6";
  const nlohmann::json alone = hadrons(quarks);
  const nlohmann::json paired = hadrons(quarks + " --pairs --plot d.svg --output m.csv");
  EXPECT_EQ(alone["mesons"].size(), 16);
  ASSERT_EQ(paired["mesons"].size(), 24);
  EXPECT_EQ(paired["mesons"][16]["quarks"], nlohmann::json({0, 1}));
  EXPECT_EQ(paired["mesons"][0]["real"], paired["solutions"][0]["pion"]);
  EXPECT_EQ(paired["solutions"][1]["files"][2]["reused"], true);
  EXPECT_EQ(hadrons(quarks + " --pairs")["mesons"], paired["mesons"]);
  EXPECT_THAT(bytes("d.svg"), testing::HasSubstr("Dispersion relation"));
  EXPECT_THAT(bytes("m.csv"), testing::HasSubstr(",0.08,2.25,0.3,,,1 0 0,local\n"));
}

TEST_F(Measurements, StaggeredMassesShareTheirIterations) {
  const std::string quarks = "u --no-store --action staggered --mass ";
  const nlohmann::json together = hadrons(quarks + "0.05,0.2");
  EXPECT_NEAR(together["solutions"][1]["rho"][2].get<double>() /
                  hadrons(quarks + "0.2")["rho"][2].get<double>(),
              1, 1e-9);
  const std::string log = run("correlators --verbose --backend cpu " + quarks + "0.05,0.2").err;
  EXPECT_THAT(log, testing::HasSubstr("multi-shift"));
}

TEST_F(Measurements, DilutedNoiseIsSolvedAndSaved) {
  results(
      "solve --gauge u --backend cpu --kappa 0.05 --source z4:2 --dilute spin --output x.npy "
      "--save-source b.npy");
  const QuarkField b = io::read_quarks(folder.file("b.npy"), Geometry({4, 4, 4, 4}), 4);
  ASSERT_EQ(b.sources(), 4);
  EXPECT_NEAR(b.norm(3), std::sqrt(64 * 3), 1e-12);
  results("solve --gauge u --backend cpu --kappa 0.05 --source b.npy --output y.npy");
  EXPECT_EQ(bytes("y.npy"), bytes("x.npy"));
}

TEST_F(Measurements, AFlowedFieldIsSavedAndFlowsOn) {
  const std::string flow = "flow --backend cpu --step 0.05 --time ";
  results(flow + "0.1 u --output '{file}.flowed.ildg'");
  EXPECT_NEAR(results(flow + "0.1 u.flowed.ildg")["energy_clover"].back().get<double>(),
              results(flow + "0.2 u")["energy_clover"].back().get<double>(), 1e-12);
  expect_refusal(flow + "0.2 u --output u.flowed.ildg", "--overwrite");
  expect_refusal(flow + "0.2 e/*.ildg --output all.ildg", "{file}");
}

TEST_F(Measurements, ThePotentialResumesAndSkipsWhatItCannotRead) {
  const std::string potential = "potential --backend cpu --size 3 ";
  const nlohmann::json one = results(potential + "u");
  EXPECT_NEAR(one["temporal"][0][0].get<double>(),
              results("info u")["plaquette_temporal"].get<double>(), 1e-14);
  EXPECT_TRUE(one["potential_error"][0].is_null());

  const test::Outcome outcome =
      run(potential + "e/*.ildg absent --json --plot v.svg --output v.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(test::occurrences(outcome.err, "taken from an earlier run"), 1);
  EXPECT_GT(outcome.json()["potential_error"][0], 0);
  EXPECT_TRUE(outcome.json().contains("r0_error"));
  EXPECT_THAT(bytes("v.csv"), testing::HasSubstr("\n,potential,1,,"));
  EXPECT_THAT(bytes("v.svg"), testing::HasSubstr("Effective potentials"));
  EXPECT_EQ(results(potential + "u --smear-spatial-links ape:0.5")["files"][0]["reused"], false);
}

TEST_F(Measurements, RefuseWhatIsMalformedOrForeign) {
  for (const char* smearing : {"stout", "stout:x", "stout:-0.1", "stout:0.1:0", "stout:0.1:2:3",
                               "ape:1.5", "hyp:0.7,0.6", "fat:0.1", "ape:0.5:1.5"})
    expect_refusal(fmt::format("info u --smear-links {}", smearing), "--smear-links");
  expect_refusal("info u --smear-spatial-links hyp", "hyp:A1,A2");
  expect_refusal("convert u o.ildg --gauge-tol 1e-9", "--fix-gauge");
  expect_refusal("potential u --size 4", "wrap round");
  expect_refusal("potential u --fit 1:3", "1:2");
  expect_refusal("solve --gauge u --kappa 0.1 --dilute spin", "z2 or z4");
  expect_refusal("solve --gauge u --kappa 0.1 --theta 1,0,0 --links 12", "--links 18");
  for (const auto& [options, words] : std::vector<std::pair<std::string, std::string>>{
           {"--kappa 0.1 --momentum 3,0,0", "beyond the 4x4x4x4"},
           {"--kappa 0.1 --momentum 0.5,0,0", "whole numbers"},
           {"--kappa 0.1 --theta 1,0", "three numbers"},
           {"--kappa 0.1 --pairs", "several quarks"},
           {"--kappa 0.1 --naik-epsilon -0.1", "it is for hisq"},
           {"--kappa 0.1 --anisotropy 0", "positive"},
           {"--kappa 0.1 --source point --source wall:0", "one kind"},
           {"--kappa 0.1 --source wall:0 --momentum 1,0,0", "at rest"},
           {"--kappa 0.1 --smear-spatial-links ape:0.5", "--smear-source"},
           {"--kappa 0.1 --smear-source 2 --decay-constants", "smeared like it"},
           {"--action hisq --mass 0.1,0.2,0.3 --naik-epsilon 0,-0.1", "one for each"},
           {"--action staggered --mass 0.1 --anisotropy 2", "does not belong"},
           {"--action staggered --mass 0.1 --all-channels", "four spins"}})
    expect_refusal("correlators u --backend cpu " + options, words);
}

}  // namespace
}  // namespace wcg
