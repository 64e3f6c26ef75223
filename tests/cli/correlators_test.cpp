#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "core/atomic_file.h"
#include "io/gauge_file.h"
#include "io/quark_file.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

using testing::HasSubstr;

class Correlators : public testing::Test {
 protected:
  Correlators() {
    for (const int seed : {1, 2, 3}) write_field(fmt::format("u{}", seed), seed);
  }

  void write_field(const std::string& file, int seed, const Extents& size = {2, 2, 2, 8}) const {
    io::write_gauge(folder.file(file), GaugeField::random(Geometry(size), seed),
                    io::GaugeFormat::nersc);
  }

  /// In the scratch folder, which also holds the cache.
  test::Outcome run(const std::string& arguments, const std::string& limits = "") const {
    return test::run_program("correlators --backend cpu --threads 1 " + arguments,
                             fmt::format("cd {0} && {1} XDG_CACHE_HOME={0}/cache",
                                         test::shell_word(folder.path()), limits));
  }

  nlohmann::json results(const std::string& arguments) const {
    const test::Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    return outcome.json();
  }

  /// For each file, y if an earlier run's result was taken, and else n.
  std::string reused(const std::string& arguments) const {
    const nlohmann::json json = results(arguments);
    std::string answers;
    for (const auto& file : json.at("files")) answers += file.at("reused") ? 'y' : 'n';
    return answers;
  }

  const test::ScratchFolder folder;
};

TEST_F(Correlators, AveragesTheFilesAndGivesEveryPromisedKey) {
  const nlohmann::json json = results("u1 u2 --kappa 0.12 --fit 2:4");
  EXPECT_EQ(json["lattice"].get<Extents>(), (Extents{2, 2, 2, 8}));
  EXPECT_EQ(json["backend"], "cpu");
  for (const std::string key : {"pion", "rho", "scalar", "axial", "nucleon", "a4_pion"}) {
    ASSERT_EQ(json[key].size(), 8) << key;
    const double first = json["files"][0][key][3];
    const double second = json["files"][1][key][3];
    EXPECT_DOUBLE_EQ(json[key][3], (first + second) / 2);
    EXPECT_NEAR(json[key + "_error"][3].get<double>() / std::abs(first - second), 0.5, 1e-10);
  }
  EXPECT_NEAR(json["masses"]["pion"], json["effective_masses"]["pion"][2], 0.2);
  EXPECT_GT(json["masses"]["pion_error"], 0);
  EXPECT_GT(json["masses"]["pcac"], 0);
  EXPECT_EQ(json["fits"]["pion"]["range"], nlohmann::json({2, 4}));
  EXPECT_THAT(run("u1 u2 --kappa 0.12").out, testing::ContainsRegex("pion +[0-9.]+\\([0-9]+\\)"));
}

TEST_F(Correlators, TakesAGaugeOptionAndSeveralMasses) {
  const nlohmann::json both = results("u2 --action staggered --mass 0.5,0.2 --no-store");
  const nlohmann::json one =
      results("--gauge random --seed 2 --lattice 2x2x2x8 --action staggered --mass 0.2");
  // The two masses share a multi-shift solve, which rounds in its own way.
  for (int t = 0; t < 8; ++t)
    EXPECT_NEAR(both["solutions"][1]["pion"][t].get<double>() / one["pion"][t].get<double>(), 1,
                1e-9);
  EXPECT_NE(both["solutions"][0]["pion"], one["pion"]);
  EXPECT_TRUE(one["pion_error"][0].is_null());
  EXPECT_FALSE(one.contains("nucleon"));
}

TEST_F(Correlators, DoesNotRedoFinishedFiles) {
  results("u1 u2 --kappa 0.1");
  std::filesystem::rename(folder.file("u2"), folder.file("renamed"));
  EXPECT_EQ(reused("u1 renamed u3 --kappa 0.1 --fit 1:3"), "yyn");
  EXPECT_EQ(results("u1 renamed u3 --kappa 0.1")["nucleon_error"],
            results("u1 renamed u3 --kappa 0.1 --no-store")["nucleon_error"]);
  EXPECT_EQ(reused("u1 --kappa 0.1 --no-store"), "n");
}

TEST_F(Correlators, KeepsWhatItFinishedBeforeItWasKilled) {
  write_field("big", 1, {4, 4, 4, 8});
  std::string kappas;
  for (int i = 0; i < 5000; ++i) kappas += fmt::format("0.1{:04},", i);
  const test::Outcome killed = run("big --kappa " + kappas + "0.11", "ulimit -c 0; ulimit -t 2;");
  EXPECT_NE(killed.status, 0);
  EXPECT_EQ(killed.out, "");
  EXPECT_EQ(reused("big --kappa 0.1"), "y");
}

TEST_F(Correlators, NeverReusesAStaleResult) {
  const std::string base = "u1 --action twisted --kappa 0.1 --mu 0.1 --smear-source 1 ";
  results(base);
  for (const char* other : {"--mu -0.1 --smear-source 1", "--mu 0.1 --smear-source 2"}) {
    EXPECT_EQ(reused(std::string("u1 --action twisted --kappa 0.1 ") + other), "n") << other;
  }
  for (const char* change :
       {"--csw 0.5", "--boundary periodic", "--source point:1,0,0,0", "--source wall",
        "--smear-sink 1", "--smear-alpha 0.3", "--mesons-only", "--tol 1e-11", "--solver bicgstab",
        "--tile --lattice 2x2x4x8"}) {
    EXPECT_EQ(reused(base + change), "n") << change;
  }
  EXPECT_EQ(run(base + "--max-iterations 2").status, 1);
  EXPECT_EQ(reused(base + "--max-iterations 500"), "y");
  write_field("u1", 9);
  EXPECT_EQ(reused(base), "n");
}

TEST_F(Correlators, SurvivesADamagedOrUnwritableStore) {
  const nlohmann::json clean = results("u1 --kappa 0.1 --store kept");
  write_text_file(std::filesystem::directory_iterator(folder.file("kept"))->path(), "{\"for");
  EXPECT_EQ(results("u1 --kappa 0.1 --store kept")["pion"], clean["pion"]);
  EXPECT_EQ(reused("u1 --kappa 0.1 --store kept"), "y");

  const test::Outcome outcome = run("u1 --kappa 0.1 --store u2/below --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("--store"));
  EXPECT_EQ(outcome.json()["pion"], clean["pion"]);
}

TEST_F(Correlators, NamesAndSkipsBadFiles) {
  write_field("other_size", 4, {2, 2, 2, 4});
  std::string bytes = test::read_file(folder.file("other_size"));
  bytes[bytes.size() - 2] ^= 1;
  write_text_file(folder.file("damaged"), bytes);

  const test::Outcome outcome = run("damaged u1 absent other_size u2 --kappa 0.1 --json");
  EXPECT_EQ(outcome.status, 2);
  for (const char* file : {"damaged", "absent", "other_size"}) {
    EXPECT_THAT(outcome.err, HasSubstr(fmt::format("skipping {}", file)));
  }
  EXPECT_EQ(outcome.json()["skipped"].size(), 3);
  EXPECT_EQ(outcome.json()["pion"], results("u1 u2 --kappa 0.1")["pion"]);
  EXPECT_EQ(run("damaged absent --kappa 0.1").status, 2);
  EXPECT_THAT(run("u1 u1 --kappa 0.1").err, HasSubstr("same field"));
}

TEST_F(Correlators, LeavesOutAFileThatDoesNotConverge) {
  io::write_gauge(folder.file("singular"), GaugeField::unit(Geometry({2, 2, 2, 8})),
                  io::GaugeFormat::nersc);
  const std::string quark = " --kappa 0.125 --boundary periodic";
  const test::Outcome outcome = run("singular u1 --json" + quark);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("singular, kappa 0.125: not converged"));
  EXPECT_EQ(outcome.json()["averaged"], 1);
  EXPECT_EQ(outcome.json()["pion"], results("u1" + quark)["pion"]);
  EXPECT_EQ(run("singular --plot none.svg --output none.csv" + quark).status, 1);
}

TEST_F(Correlators, WritesCsvJsonAndAPlot) {
  std::filesystem::rename(folder.file("u2"), folder.file("a,\"b\""));
  const nlohmann::json json = results("u1 'a,\"b\"' --mass 1 --output c.csv --plot c.svg");
  const std::string csv = test::read_file(folder.file("c.csv"));
  EXPECT_THAT(csv, testing::StartsWith("action,kappa,mass,file,quantity,t,value,error,lattice,"));
  EXPECT_THAT(csv,
              HasSubstr(fmt::format("\nwilson,0.1,1.0,,rho,2,{},{},", json["rho"][2].get<double>(),
                                    json["rho_error"][2].get<double>())));
  EXPECT_THAT(csv, HasSubstr(",\"a,\"\"b\"\"\",pion,0,"));
  EXPECT_THAT(test::read_file(folder.file("c.svg")), HasSubstr(">nucleon</text>"));

  const nlohmann::json printed = results("u1 --mass 1 --output c.json");
  EXPECT_EQ(nlohmann::json::parse(test::read_file(folder.file("c.json"))), printed);
}

TEST_F(Correlators, SavesPropagatorsAndRedoesOnlyTheMissingOnes) {
  const std::string arguments = "u1 u2 --kappa 0.1 --save-propagator '{file}.{quark}.lime'";
  results("u1 u2 --kappa 0.1");
  const auto pion = results(arguments)["files"][1]["pion"].get<std::vector<double>>();
  const QuarkField saved = io::read_quarks(folder.file("u2.0.1.lime"), Geometry({2, 2, 2, 8}), 4);
  double difference = 0;
  for (int source = 0; source < 12; ++source) difference += std::pow(saved.norm(source), 2);
  for (const double slice : pion) difference -= slice;
  EXPECT_NEAR(difference, 0, 1e-12);
  std::filesystem::remove(folder.file("u1.0.1.lime"));
  EXPECT_EQ(reused(arguments), "ny");
}

TEST_F(Correlators, BlamesTheOptionsAndNotTheFiles) {
  EXPECT_THAT(run("u1 u2 --mass 1 --source wall:8").err, testing::Not(HasSubstr("skipping")));
  EXPECT_THAT(run("u1 u2 u3 --mass 1 --bin 2").err, HasSubstr("fewer than two bins"));
}

TEST_F(Correlators, FitsAroundASliceThatVanishes) {
  const nlohmann::json json =
      results("--gauge unit --lattice 4x4x4x16 --action staggered --mass 0.2");
  EXPECT_NEAR(json["pion"][8].get<double>(), 0, 1e-15);
  EXPECT_GT(json["masses"]["pion"], 0);
}

TEST_F(Correlators, KeepsContactTermsOutOfThePcacMass) {
  const nlohmann::json json = results("--gauge random --lattice 2x2x2x4 --mass 1");
  EXPECT_EQ(json["masses"]["pcac"], json["pcac"][2]);
}

TEST_F(Correlators, RefusesBadOptionsBeforeAnyWork) {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "name the gauge files"},
           {"u1 --gauge unit", "not both"},
           {"u1 --fit 3", "T1:T2"},
           {"u1 --fit 4:2", "T1 below T2"},
           {"u1 --fit 2:8", "0:7"},
           {"u1 --source z2", "wall:t"},
           {"u1 --source wall:8", "outside"},
           {"u1 --smear-alpha 0", "positive"},
           {"u1 --action staggered --csw 1", "--csw"},
           {"u1 u2 --action hisq --solver bicgstab", "Wilson types"},
           {"u1 --plot u2/c.svg", "u2/c.svg"},
           {"u1 --plot u2", ".svg"},
           {"u1 u2 --save-propagator '{file}'", "overwrite"},
           {"u1 u2 --output ./u2", "overwrite"},
           {"u1 u2 --save-propagator p.lime", "{file}"}}) {
    const test::Outcome outcome = run("--mass 0.5 " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }
  EXPECT_FALSE(std::filesystem::exists(folder.file("cache")));
}

}  // namespace
}  // namespace wcg
