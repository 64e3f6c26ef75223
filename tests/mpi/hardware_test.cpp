// Choosing a stage, tuning, batches of sources and the check before HMC happen only on hardware.
// Under another name, Mesa's renderer is taken for that.

#include "mpi/comparisons.h"

namespace wcg::test {
namespace {

nlohmann::json run_as_hardware(const std::string& arguments) {
  const ScratchFolder cache;
  const Outcome outcome = run_on_grid("1x1x1x2", arguments + " --json",
                                      "force_gl_renderer=Card XDG_CACHE_HOME=" + cache.path());
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("software renderer")));
  return outcome.json();
}

TEST(RanksOnHardware, SolveSeveralSourcesInAPass) {
  const std::string solve = "--lattice 4x4x4x4 --kappa 0.12 --propagator";
  const nlohmann::json batched = run_as_hardware(solve + " --backend compute --correction gpu");
  const nlohmann::json plain = run_program(solve + " --backend cpu --json").json();
  EXPECT_NEAR(batched["solution_norm2"], plain["solution_norm2"], 1e-8);
  EXPECT_LT(batched["iterations"], plain["iterations"].get<int>() / 2);
}

TEST(RanksOnHardware, ChooseAStageAndFollowTheTrajectoryOfTheCpu) {
  const std::string hmc =
      "hmc --lattice 4x4x4x4 --beta 5.6 --kappa 0.1 --thermalize 0 --trajectories 1 --noise 0";
  const nlohmann::json shaders = run_as_hardware(hmc);
  const nlohmann::json host = run_program(hmc + " --backend cpu --json").json();
  EXPECT_NEAR(shaders["dh"], host["dh"], 1e-2);
}

}  // namespace
}  // namespace wcg::test
