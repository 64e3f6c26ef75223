#include "support/in_folder.h"

namespace wcg::test {
namespace {

class DomainWallCommands : public InFolder {
 protected:
  const std::string small =
      " --lattice 2x2x2x4 --gauge random --action mobius --backend cpu --threads 1";
};

TEST_F(DomainWallCommands, RefuseWhatIsOutOfRangeOrForeign) {
  for (const auto& [options, words] :
       std::map<std::string, std::string>{{"--mass 0.1 --ls 7", "--ls must be even"},
                                          {"--mass 0.1 --ls 0", "--ls"},
                                          {"--mass 0.1 --ls -4", "--ls"},
                                          {"--mass 0.1 --m5 2", "--m5 must lie between 0 and 2"},
                                          {"--mass 0.1 --m5 0", "--m5 must lie between 0 and 2"},
                                          {"--mass 0.1 --b 0.5 --c 1", "--b must be at least --c"},
                                          {"--mass 1.5", "at most 1"},
                                          {"--kappa 0.1", "give --mass"},
                                          {"--mass 0.1 --solver bicgstab", "cg only"},
                                          {"--mass 0.1 --solver multigrid", "not mobius"}}) {
    expect_refusal(options + small, words);
  }
  expect_refusal("--lattice 4^4 --kappa 0.1 --ls 8", "it is for mobius");
  expect_refusal("hmc --lattice 4^4 --beta 5.6 --action mobius --mass 0.1 --output x.ildg",
                 "no force for mobius");
}

TEST_F(DomainWallCommands, GiveTheBytesOfAFifthDimensionThatDoesNotFit) {
  const Outcome outcome =
      run("--lattice 16^4 --gauge unit --action mobius --mass 0.1 --ls 1000000 --backend cpu");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, testing::HasSubstr("TiB"));
}

TEST_F(DomainWallCommands, SolveInFourDimensionsWithOrWithoutDeflation) {
  const std::string solve = "--mass 0.05 --ls 4 --smear-links stout:0.1:3" + small;
  const nlohmann::json plain = results(solve);
  EXPECT_EQ(plain["source_norm2"], 1);
  EXPECT_EQ(plain["ls"], 4);
  const nlohmann::json deflated = results(solve + " --deflate 24");
  EXPECT_LT(deflated["iterations"], plain["iterations"]);
  EXPECT_NEAR(deflated["solution_norm2"].get<double>() / plain["solution_norm2"].get<double>(), 1,
              1e-8);
  results(solve + " --output x.npy");
  EXPECT_THAT(bytes("x.npy"), testing::HasSubstr("(4, 2, 2, 2, 4, 3)"));
}

TEST_F(DomainWallCommands, TellASavedPropagatorFromThatOfAnotherQuark) {
  const std::string measure = "correlators --no-store --ls 2 --save-propagator s.npy" + small;
  results(measure + " --mass 0.3");
  results(measure + " --mass 0.3");
  expect_refusal(measure + " --mass 0.4", "another source, quark or field");
}

TEST(ResidualMass, FallsWithTheFifthDimensionOnARealField) {
  double before = 1;
  for (const int ls : {2, 4, 8}) {
    const nlohmann::json found =
        run_program(fmt::format("correlators {} --action mobius --mass 0.1 --ls {} --tol 1e-5 "
                                "--mesons-only --no-store --backend cpu --json",
                                shell_word(source_path("data/quenched-4x4x4x8.ildg")), ls))
            .json();
    const double residual_mass = found["masses"]["m_res"];
    EXPECT_GT(residual_mass, 0);
    EXPECT_LT(residual_mass, before / 2) << ls;
    before = residual_mass;
  }
}

}  // namespace
}  // namespace wcg::test
