// Markov chains that are stopped, started twice, or continued by other jobs.

#include "core/atomic_file.h"
#include "io/gauge_file.h"
#include "support/in_folder.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

class Chains : public InFolder {
 protected:
  const std::string generate =
      "generate --lattice 2x2x2x4 --beta 5.7 --backend cpu --thermalize 0 ";
  const std::string hmc =
      "hmc --lattice 2x2x2x4 --beta 5.3 --action staggered --mass 0.1 --backend cpu --thermalize "
      "0 ";
};

TEST_F(Chains, ASecondRunOnOneOutputIsRefusedAndAKillLeavesNoLock) {
  const std::string endless = generate + "--sweeps 100000000 --output b.ildg";
  for (const char* second : {"--overwrite", "--resume"}) {
    std::filesystem::remove(folder.file("b.ildg.checkpoint"));
    const Outcome outcome =
        run(endless,
            "ulimit -t 60; " +
                once_there("b.ildg.checkpoint",
                           fmt::format(R"("$@" {}; s=$?; kill -KILL $!; wait; exit $s)", second)));
    EXPECT_EQ(outcome.status, 2) << second;
    EXPECT_THAT(outcome.err, HasSubstr("another run is writing"));
  }
  EXPECT_EQ(results(generate + "--sweeps 2 --output b.ildg --resume")["sweeps"], 2);
  EXPECT_FALSE(exists("b.ildg.checkpoint.lock"));
}

TEST_F(Chains, AHangUpOrAClosedPipeLeavesACheckpoint) {
  const std::string endless = hmc + "--trajectories 100000000 --json --output ";
  const Outcome hung_up =
      run(endless + "a", "ulimit -t 60; env --default-signal=HUP " +
                             once_there("a.csv", "sleep 0.3; kill -HUP $!; wait $!"));
  ASSERT_EQ(hung_up.status, 0) << hung_up.err;
  const int done = hung_up.json()["trajectories"];
  EXPECT_THAT(bytes("a.checkpoint"), HasSubstr(fmt::format("\nsteps {}\n", done)));

  run(endless + "b --verbose", R"(ulimit -t 60; sh -c '"$@" 2>&1 | grep -q "trajectory 3:"' sh)");
  EXPECT_THAT(bytes("b.checkpoint").substr(0, 40), testing::Not(HasSubstr("\nsteps 0\n")));
}

TEST_F(Chains, ResumingReplacesNoFieldButItsOwn) {
  results(generate + "--sweeps 2 --output mine.milc");
  results(generate + "--sweeps 2 --output other.milc --seed 2");
  results(generate + "--sweeps 3 --output mine.milc --resume");
  copy("other.milc", "mine.milc");
  expect_refusal(generate + "--sweeps 4 --output mine.milc --resume", "--overwrite");
  EXPECT_TRUE(bytes("mine.milc") == bytes("other.milc"));
  results(generate + "--sweeps 4 --output mine.milc --resume --overwrite");
  EXPECT_FALSE(bytes("mine.milc") == bytes("other.milc"));
}

TEST_F(Chains, ALogSavedAgainDoesNotBlockResuming) {
  results(hmc + "--trajectories 2 --output a");
  const std::string log = bytes("a.csv");
  for (const char separator : {',', ';'}) {
    std::string saved_again = "\xef\xbb\xbf";
    for (const char letter : log) {
      saved_again += letter == '\n' ? "\r\n" : std::string(1, letter == ',' ? separator : letter);
    }
    write_text_file(folder.file("a.csv"), saved_again);
    results(hmc + "--trajectories 3 --output a --resume");
    EXPECT_THAT(bytes("a.csv"), testing::StartsWith(log));
  }
  results(hmc + "--trajectories 2 --output b --seed 2");
  copy("b.csv", "a.csv");
  expect_refusal(hmc + "--trajectories 4 --output a --resume", "another run");
}

TEST_F(Chains, ARunFromAFileResumesBitForBitAndIgnoresTheFormat) {
  results(generate + "--sweeps 3 --output start.ildg");
  results("convert start.ildg start.nersc --rows 2");
  const std::string from = generate + "--gauge start.ildg --sweeps ";
  const std::vector<double> unbroken = results(from + "4")["plaquette_history"];
  results(from + "2 --output pieces");
  EXPECT_EQ(results(from + "4 --output pieces --resume")["plaquette_history"], unbroken);
  EXPECT_NEAR(results(generate + "--gauge start.nersc --sweeps 1")["plaquette"], unbroken[0],
              1e-12);
  EXPECT_NE(results(from + "4 --seed 2")["plaquette_history"], unbroken);
}

// MILC has 0.5494 for this ensemble. With the same random numbers in each job, the chain freezes:
// at 0.579 if it goes on accepting, and anywhere once it rejects.
TEST_F(Chains, JobsOfOneTrajectorySampleTheEnsemble) {
  const std::string job =
      "hmc --lattice 4^4 --beta 5.3 --action staggered --mass 0.1 --backend cpu "
      "--threads 1 --noise 0 --trajectories 1 ";
  results(job + "--thermalize 30 --output 0.ildg");
  constexpr int jobs = 60;
  double sum = 0;
  std::string verdicts;
  for (int n = 0; n < jobs; ++n) {
    const nlohmann::json json = results(
        fmt::format("{}--steps 7 --thermalize 0 --gauge {}.ildg --output {}.ildg", job, n, n + 1));
    sum += json["plaquette"].get<double>();
    verdicts += json["acceptance"] == 1 ? 'y' : 'n';
    EXPECT_NEAR(
        io::read_gauge(folder.file(fmt::format("{}.ildg", n + 1))).observables.plaquette.mean(),
        json["plaquette"], 1e-12);
  }
  EXPECT_THAT(verdicts, HasSubstr("ny"));
  EXPECT_NEAR(sum / jobs, 0.5494, 0.012);
}

}  // namespace
}  // namespace wcg::test
