#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "core/atomic_file.h"
#include "io/gauge_file.h"
#include "support/problems.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg::test {
namespace {

Outcome run_hmc(const std::string& arguments, const std::string& prefix = "") {
  return run_program("hmc --lattice 4x2x2x4 --beta 5.5 --backend cpu --json " + arguments, prefix);
}

TEST(Hmc, ReportsLogsPlotsAndSaves) {
  const ScratchFolder folder;
  const Outcome made = run_hmc(
      "--action staggered --flavours 2 --mass 0.5 --thermalize 6 --trajectories 30 --output " +
      folder.file("a.ildg") + " --plot " + folder.file("a.svg"));
  ASSERT_EQ(made.status, 0) << made.err;
  const nlohmann::json json = made.json();
  EXPECT_GT(json["acceptance"], 0.7);
  EXPECT_NEAR(json["exp_minus_dh"].get<double>(), 1, 4 * json["exp_minus_dh_error"].get<double>());
  EXPECT_GT(json["plaquette_error"], 0);
  EXPECT_GT(json["condensate"], 0);
  EXPECT_GT(json["solver_share"], 0);
  EXPECT_LT(json["solver_share"], 1);
  EXPECT_THAT(read_file(folder.file("a.svg")), testing::HasSubstr("condensate"));

  const std::string log = read_file(folder.file("a.ildg.csv"));
  EXPECT_THAT(log, testing::StartsWith(
                       "trajectory,plaquette,dh,exp_minus_dh,acceptance,polyakov,"
                       "polyakov_imaginary,iterations,condensate,integrator_steps,force_quark1,"
                       "iterations_quark1,force_gauge\n1,0."));
  EXPECT_EQ(std::ranges::count(log, '\n'), 37);
  const nlohmann::json saved = run_program("info --json " + folder.file("a.ildg")).json();
  EXPECT_NEAR(saved["plaquette"].get<double>(), json["plaquette_history"].back().get<double>(),
              1e-13);

  EXPECT_EQ(
      saved["action"],
      "wilson gauge action, beta 5.5; 2 flavours of staggered, mass 0.5, antiperiodic in time");

  const Outcome next = run_hmc(
      "--kappa 0.1 --length 1e-6 --thermalize 0 --trajectories 1 --gauge " + folder.file("a.ildg"));
  ASSERT_EQ(next.status, 0) << next.err;
  EXPECT_NEAR(next.json()["plaquette"].get<double>(), saved["plaquette"].get<double>(), 1e-6);
}

TEST(Hmc, StopsWithStatus1AndGoesOnWithOtherTuning) {
  const ScratchFolder folder;
  const std::string run =
      "--kappa 0.12 --thermalize 2 --trajectories 2 --output " + folder.file("w");
  const Outcome failed = run_hmc(run + " --max-iterations 2");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, testing::HasSubstr("--max-iterations"));
  EXPECT_EQ(failed.json()["trajectories"], 0);
  EXPECT_FALSE(std::filesystem::exists(folder.file("w")));

  EXPECT_EQ(run_hmc(run + " --resume --boundary periodic").status, 2);
  const Outcome resumed = run_hmc(run + " --resume --hasenbusch 0.1");
  EXPECT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_THAT(resumed.err, testing::HasSubstr("had --hasenbusch none, and goes on with 0.1"));
  EXPECT_EQ(resumed.json()["trajectories"], 2);
}

TEST(Hmc, RecordsAnImprovedActionAndResumesOnlyWithIt) {
  const ScratchFolder folder;
  const std::string quarks =
      "--action clover --flavours 2,1 --kappa 0.1,0.09 --thermalize 0 --output " +
      folder.file("c.nersc");
  const std::string run = quarks + " --length 0.1";
  const std::string improved = " --gauge-action iwasaki --smear-links stout:0.1:2";
  const Outcome made = run_hmc(run + improved + " --trajectories 1");
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(made.json()["quarks"][1]["kappa"], 0.09);
  ASSERT_EQ(run_program("convert " + folder.file("c.nersc") + ' ' + folder.file("c.ildg")).status,
            0);
  EXPECT_THAT(run_program("info " + folder.file("c.ildg")).out,
              testing::ContainsRegex("iwasaki gauge action, beta 5.5; 2 flavours of clover.*1 "
                                     "flavour of clover, kappa 0.09.*stout"));

  EXPECT_THAT(run_hmc(run + " --resume --gauge-action iwasaki").err,
              testing::HasSubstr("that run has --smear-links"));
  EXPECT_THAT(run_hmc(run + " --resume --smear-links stout:0.1:2").err,
              testing::HasSubstr("that run has --gauge-action iwasaki"));
  const Outcome resumed = run_hmc(run + improved + " --resume --trajectories 2 --hasenbusch 0.05");
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  const nlohmann::json forces = resumed.json()["force_ratio1_history"];
  EXPECT_TRUE(forces[0].is_null());
  EXPECT_EQ(resumed.json()["force_ratio1"], forces[1]);

  const Outcome longer =
      run_hmc(quarks + " --length 0.3" + improved + " --resume --trajectories 3");
  EXPECT_EQ(longer.json()["force_ratio1"], forces[1]);
  EXPECT_EQ(longer.json()["integrator_steps_history"], nlohmann::json({1, 1, 3}));
  EXPECT_THAT(
      run_hmc("--kappa 0.1 --thermalize 0 --trajectories 1 --gauge " + folder.file("c.ildg")).err,
      testing::HasSubstr("made with another action"));
}

/// Runs `command` and sends SIGTERM during a trajectory that would take hours. The limit on CPU
/// time ends a program that waits for it.
Outcome stop_long_trajectory(const ScratchFolder& folder, const std::string& arguments,
                             const std::string& command) {
  return run_hmc("--kappa 0.1 --steps 100000 --gauge-steps 1000 --output " + folder.file("w") +
                     " " + arguments,
                 "ulimit -t 20; sh -c '\"$@\" & while [ ! -e " + folder.file("w.csv") +
                     " ] && kill -0 $!; do sleep 0.02; done; sleep 0.2; " + command +
                     "; kill -TERM $!; wait $!' sh");
}

TEST(Hmc, StopsWithinATrajectory) {
  const ScratchFolder folder;
  const Outcome stopped = stop_long_trajectory(folder, "", "true");
  ASSERT_EQ(stopped.status, 0) << stopped.err;
  EXPECT_EQ(stopped.json()["interrupted"], true);
  EXPECT_EQ(stopped.json()["checkpoint"], folder.file("w.checkpoint"));
}

TEST(Hmc, PrintsItsResultsIfThePlotCannotBeWritten) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.file("plots"));
  const Outcome stopped =
      stop_long_trajectory(folder, "--plot " + folder.file("plots/a.svg"),
                           "rmdir " + folder.file("plots") + "; touch " + folder.file("plots"));
  EXPECT_EQ(stopped.status, 2);
  EXPECT_THAT(stopped.err, testing::HasSubstr("cannot write"));
  EXPECT_EQ(stopped.json()["checkpoint"], folder.file("w.checkpoint"));
}

TEST(Hmc, RefusesToStartFromAnOpenBoundary) {
  const ScratchFolder folder;
  const GaugeField open = opened(GaugeField::unit(Geometry({4, 2, 2, 4})));
  io::write_gauge(folder.file("open"), open, io::GaugeFormat::ildg, {});
  const Outcome outcome = run_hmc("--kappa 0.1 --gauge " + folder.file("open"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::HasSubstr("a chain has periodic links"));
}

TEST(Hmc, OffersOnlyTheActionsThatHaveAForce) {
  const std::string help = run_program("hmc --help").out;
  EXPECT_THAT(help, testing::HasSubstr("wilson|clover|twisted|staggered|hisq|overlap"));
  EXPECT_THAT(help, testing::Not(testing::HasSubstr("mobius")));
}

TEST(Hmc, RefusesBadOptions) {
  const ScratchFolder folder;
  write_text_file(folder.file("old.csv"), "kept");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--action staggered --mass 0.1 --flavours 5", "1 to 4"},
      {"--action staggered --mass 0.1 --hasenbusch 0.1", "--action wilson"},
      {"--action hisq --mass 0.1 --flavours 2,1", "for each entry of --flavours"},
      {"--action hisq --mass 0.1,0.2,0.3 --flavours 2,1", "for each entry of --flavours"},
      {"--action twisted --kappa 0.1 --mu 0.1 --flavours 1", "2 --flavours"},
      {"--kappa 0.1 --flavours 3", "1 or 2 --flavours"},
      {"--kappa 0.1 --smear-links hyp", "only with stout"},
      {"--action hisq --mass 0.1 --solver multigrid", "wilson or clover"},
      {"--kappa 0.1 --order 3", "--order"},
      {"--kappa 0.1 --hasenbusch 0.09 --hasenbusch-steps 1,1", "for each kappa"},
      {"--action overlap --mass 0.1 --flavours 1", "2 --flavours"},
      {"--action overlap --mass 0", "positive"},
      {"--action overlap --mass 0.1 --ghost-mu 0", "above 0"},
      {"--kappa 0.1 --ghost-mu 0.2", "--action overlap"},
      {"--kappa 0.1,0.12", "one --kappa"},
      {"--kappa 0.1 --hasenbusch 0.12", "heavier"},
      {"--kappa 0.1 --length 0", "--length"},
      {"--kappa 0.1 --steps 0", "--steps"},
      {"--kappa 0.1 --tol 0.1", "exact"},
      {"--kappa 0.1 --rng lcg", "philox"},
      {"--kappa 0.1 --correction gpu", "contradicts"},
      {"--kappa 0.1 --output " + folder.file("a.csv") + " --csv " + folder.file("./a.csv"),
       "both name"},
      {"--kappa 0.1 --output " + folder.file("a.svg") + " --plot " + folder.file("a.svg"),
       "both name"},
      {"--kappa 0.1 --csv conf.ildg", ".csv"},
      {"--kappa 0.1 --csv " + folder.file("old.csv"), "--overwrite"}};
  for (const auto& [arguments, words] : cases) {
    const Outcome outcome = run_hmc(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words)) << arguments;
  }
  EXPECT_EQ(read_file(folder.file("old.csv")), "kept");
}

}  // namespace
}  // namespace wcg::test
