#include <gmock/gmock.h>

#include <filesystem>

#include "support/program.h"
#include "support/scratch.h"

namespace wcg::test {
namespace {

constexpr const char* small_chain =
    "generate --lattice 4^4 --beta 5.7 --backend cpu --json --thermalize 5 ";

TEST(Generate, SavesFieldsThatFlowAverages) {
  const ScratchFolder folder;
  const Outcome made =
      run_program(small_chain + std::string("--sweeps 12 --save-every 4 --output ") +
                  folder.file("b.ildg") + " --plot " + folder.file("history.svg"));
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_NEAR(made.json()["plaquette"].get<double>(), 0.56, 0.04);
  EXPECT_GT(made.json()["plaquette_error"], 0);
  EXPECT_THAT(read_file(folder.file("history.svg")), testing::HasSubstr("plaquette"));

  const Outcome flowed = run_program("flow --backend cpu --json --step 0.1 --time 0.3 --plot " +
                                     folder.file("flow.svg") + " " + folder.file("b.*.ildg"));
  ASSERT_EQ(flowed.status, 0) << flowed.err;
  const nlohmann::json flow = flowed.json();
  const std::vector<double> history = made.json()["plaquette_history"];
  ASSERT_EQ(flow["files"].size(), 3);
  EXPECT_NEAR(flow["energy_plaquette"][0].get<double>(),
              36 - 12 * (history[3] + history[7] + history[11]), 1e-12);
  for (const char* key : {"t", "energy_clover", "energy_clover_error", "charge"}) {
    EXPECT_EQ(flow[key].size(), 4) << key;
  }
  EXPECT_TRUE(flow.at("t0").is_null());
}

// The signal is sent once the first field is on the disk.
TEST(Generate, GoesOnAfterCtrlCAndAfterAKill) {
  for (const std::string signal : {"INT", "KILL"}) {
    const ScratchFolder folder;
    const std::string saving =
        small_chain + std::string("--save-every 4 --output ") + folder.file("b");
    const std::string signalling = "sh -c '\"$@\" & while [ ! -e " + folder.file("b.000009.ildg") +
                                   " ] && kill -0 $!; do sleep 0.02; done; kill -" + signal +
                                   " $!; wait $!' sh";
    const Outcome stopped = run_program(saving + " --sweeps 100000", signalling);
    if (signal == "INT") {
      ASSERT_EQ(stopped.status, 0) << stopped.err;
      EXPECT_EQ(stopped.json()["interrupted"], true);
    }
    const auto files = std::distance(std::filesystem::directory_iterator(folder.path()), {});
    const std::string sweeps = " --sweeps " + std::to_string(4 * files + 4);
    const Outcome resumed = run_program(saving + sweeps + " --resume");
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_EQ(resumed.json()["plaquette_history"],
              run_program(small_chain + sweeps).json()["plaquette_history"]);
    EXPECT_EQ(run_program(saving + sweeps + " --resume --beta 6").status, 2);
  }
}

TEST(Spin, ReportsPlotsAndDraws) {
  const ScratchFolder folder;
  const std::string common =
      "spin ising --size 16 --sweeps 500 --backend cpu --json --temperature 2";
  const Outcome scan = run_program(common + ",3 --plot " + folder.file("scan.svg") + " --picture " +
                                   folder.file("spins.png"));
  ASSERT_EQ(scan.status, 0) << scan.err;
  EXPECT_NEAR(scan.json()["results"][1]["energy"].get<double>(), -0.817, 0.05);
  EXPECT_THAT(read_file(folder.file("scan.svg")), testing::HasSubstr("Onsager"));
  EXPECT_THAT(read_file(folder.file("spins.png")), testing::StartsWith("\x89PNG"));

  const nlohmann::json one = run_program(common).json();
  EXPECT_EQ(one["energy"], scan.json()["results"][0]["energy"]);
  for (const char* key :
       {"energy_error", "magnetization", "magnetization_error", "updates_per_second"}) {
    EXPECT_GT(one.at(key), 0) << key;
  }
}

TEST(Ensembles, HaveRowsInVerifyAndBench) {
  const Outcome verified =
      run_program("verify --updates --backend fragment --json",
                  "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330");
  EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
  for (const char* kernel : {"philox", "heat bath", "flow", "ising", "xy"}) {
    EXPECT_THAT(verified.out, testing::HasSubstr(kernel));
  }
  const Outcome timed = run_program("bench --updates --backend cpu --lattice 4^4 --json");
  ASSERT_EQ(timed.status, 0) << timed.err;
  EXPECT_EQ(timed.json()["sweeps"][0]["kernel"], "heat_bath");
  EXPECT_EQ(timed.json()["sweeps"].back()["rng"], "lcg");
}

TEST(Ensembles, CanUseTheSampleField) {
  const Outcome outcome = run_program("info --json " + source_path("data/quenched-4x4x4x8.ildg"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["checksum"], "ok");
  EXPECT_NEAR(outcome.json()["plaquette"].get<double>(), 0.594, 0.02);
}

TEST(Ensembles, RefuseBadOptionsByName) {
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"generate --lattice 4^4", "--beta"},
           {"generate --lattice 4^4 --beta -1", "--beta"},
           {"generate --lattice 4x4x4x5 --beta 6", "even"},
           {"generate --lattice 4^4 --beta 6 --rng lcg", "philox"},
           {"generate --lattice 4^4 --beta 6 --rng tea --tea-rounds 7", "--tea-rounds 8"},
           {"generate --lattice 4^4 --beta 6 --output g.ildg --plot g.ildg", ".svg"},
           {"flow v.ildg --plot v.ildg", ".svg"},
           {"flow", "FILE"},
           {"flow unit --step 0.5", "--step"},
           {"flow unit --time -1", "--time"},
           {"spin potts --temperature 1", "ising, xy"},
           {"spin xy", "--temperature"},
           {"spin xy --temperature 1,-1", "positive"},
           {"spin ising --temperature 2 --size 33", "even"}}) {
    const Outcome outcome = run_program(arguments + " --backend cpu");
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words)) << arguments;
  }
}

}  // namespace
}  // namespace wcg::test
