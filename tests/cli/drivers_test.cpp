// Mesa's other drivers, which break what llvmpipe forgives.

#include "core/atomic_file.h"
#include "support/in_folder.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;
using Drivers = InFolder;

const std::string in_software = "LIBGL_ALWAYS_SOFTWARE=1 GALLIVM_PERF=nopt ";
const std::string softpipe = in_software + "GALLIUM_DRIVER=softpipe";
const std::string zink = in_software + "GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink";
const std::string as_hardware = "GALLIVM_PERF=nopt force_gl_renderer=Card";

class Card : public InFolder {
 protected:
  /// Changes the remembered answer of a timing.
  void remember(const std::string& question, const std::string& answer) const {
    for (const auto& entry : std::filesystem::directory_iterator(folder.file("cache/wilsoncg"))) {
      std::string text = read_file(entry.path());
      if (text.find(question) == std::string::npos) continue;
      text.erase(text.rfind('\n', text.size() - 2) + 1);
      write_text_file(entry.path(), text + answer + '\n');
    }
  }
};

TEST_F(Drivers, OneThatRunsNothingIsBlamedAndNothingIsSaved) {
  if (run("devices", "GALLIUM_NOOP=1").status != 0) GTEST_SKIP() << "this Mesa's own no-op crashes";
  const std::string sample = shell_word(source_path("data/quenched-4x4x4x8.ildg"));
  for (const std::string& command :
       {std::string("generate --lattice 4^4 --beta 6 --output x.ildg"),
        std::string("hmc --lattice 4^4 --beta 6 --kappa 0.1 --output x.ildg"),
        std::string("--lattice 4^4 --kappa 0.1 --backend compute"), std::string("verify"),
        std::string("bench"), std::string("spin ising --size 32 --temperature 2"),
        "flow --output x.ildg " + sample, "correlators --kappa 0.1 " + sample,
        "potential " + sample, "convert --fix-gauge landau " + sample + " x.ildg"}) {
    const Outcome outcome = run(command, "GALLIUM_NOOP=1");
    EXPECT_EQ(outcome.status, 3) << command;
    EXPECT_THAT(outcome.err, HasSubstr("driver")) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_FALSE(exists("x.ildg") || exists("x.ildg.checkpoint")) << command;
  }
}

TEST_F(Drivers, SoftpipeVerifiesAndSolvesWhenAskedForHalfPrecision) {
  if (run("devices", softpipe).status != 0) GTEST_SKIP() << "this Mesa has no softpipe";
  const Outcome verified = run("verify --lattice 4x2x2x4 --backend fragment --json", softpipe);
  ASSERT_EQ(verified.status, 0) << verified.err;
  EXPECT_EQ(verified.json()["renderer"], "softpipe");

  const Outcome solved = run("--lattice 4x2x2x4 --kappa 0.1 --precision half --json", softpipe);
  ASSERT_EQ(solved.status, 0) << solved.err;
  const bool lacks_half = verified.json()["skipped"].dump().find("half") != std::string::npos;
  EXPECT_EQ(solved.json()["precision"], lacks_half ? "single" : "half");
}

// That of Mesa 22.3 loses the results of some compute passes.
TEST_F(Drivers, ZinkVerifiesInTheFragmentStage) {
  if (run("devices", zink).status != 0) GTEST_SKIP() << "this Mesa has no zink";
  const Outcome verified = run("verify --lattice 4x2x2x4 --backend fragment --json", zink);
  ASSERT_EQ(verified.status, 0) << verified.err;
  EXPECT_THAT(verified.json()["renderer"], HasSubstr("zink"));
}

TEST_F(Card, WithEmulatedDoublesCompilesNone) {
  const std::string solve = "--lattice 4x2x2x4 --kappa 0.1 --backend compute --json";
  EXPECT_EQ(run(solve, as_hardware).json()["correction"], "gpu");
  remember("are doubles usable", "no");

  const std::string dumping = as_hardware + " WILSONCG_DUMP_SHADERS=dump";
  EXPECT_EQ(run(solve, dumping).json()["correction"], "cpu");
  const Outcome verified = run("verify --lattice 4x2x2x4 --backend compute", dumping);
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out, testing::ContainsRegex("skipped +double precision.*emulates"));
  EXPECT_EQ(run(solve + " --precision double", dumping).status, 3);
  for (const auto& entry : std::filesystem::directory_iterator(folder.file("dump")))
    EXPECT_THAT(read_file(entry.path()), testing::Not(HasSubstr("#define DOUBLE_MATH")));
}

TEST_F(Card, IsTunedOnlyForALongJob) {
  const std::string solve =
      "--lattice 16x16x16x8 --action staggered --mass 5 --tol 0.1 --backend compute --correction "
      "cpu";
  EXPECT_THAT(run(solve, as_hardware).err, testing::Not(HasSubstr("tuning")));
  EXPECT_THAT(run(solve + " --repeat 1", as_hardware).err, HasSubstr("tuning"));
}

TEST_F(Card, CompilesAheadNothingThatASolveWouldNot) {
  const std::string solve =
      "--lattice 4x2x2x4 --kappa 0.1 --solver cg --backend compute --correction gpu --json";
  const nlohmann::json ahead = run(solve, as_hardware + " WILSONCG_DUMP_SHADERS=ahead").json();
  const nlohmann::json plain = run(solve, "GALLIVM_PERF=nopt WILSONCG_DUMP_SHADERS=plain").json();
  EXPECT_EQ(ahead["solution_norm2"], plain["solution_norm2"]);
  for (const auto& entry : std::filesystem::directory_iterator(folder.file("ahead"))) {
    if (read_file(entry.path()).find("// gpu/stencil.glsl") == std::string::npos) continue;
    EXPECT_TRUE(exists("plain/" + entry.path().filename().string()));
  }
  const nlohmann::json& seconds = plain["seconds"];
  EXPECT_GT(seconds["compile"], 0);
  EXPECT_LE(seconds["compile"].get<double>() + seconds["setup"].get<double>() +
                seconds["solve"].get<double>(),
            seconds["total"]);
}

}  // namespace
}  // namespace wcg::test
