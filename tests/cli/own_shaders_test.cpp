#include "core/atomic_file.h"
#include "support/in_folder.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

class OwnShaders : public InFolder {
 protected:
  const std::string path = "gpu/operators/wilson_hopping.glsl";
  const std::string original = read_file(source_path("shaders/" + path));
  const std::string solve = "--lattice 4x2x2x4 --kappa 0.1 --backend fragment --shaders mine";

  void save(const std::string& text) const { write_text_file(folder.file("mine/" + path), text); }
  std::string with(const std::string& right, const std::string& wrong) const {
    return std::string(original).replace(original.find(right), right.size(), wrong);
  }
};

TEST_F(OwnShaders, AChangeShowsInVerifyWhoseFailuresComeFirst) {
  save(with("mu, -dagger", "mu, +dagger"));
  const Outcome outcome =
      run("verify --lattice 4x2x2x4 --backend fragment --shaders mine", "GALLIVM_PERF=nopt");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::StartsWith("FAILED"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("shaders from +mine"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("failed check[^\n]*\nfragment +wilson operator"));
  // As the manual's exercise says.
  for (const char* row : {"hermiticity[^\n]*FAILED", "plane wave[^\n]*FAILED",
                          "covariance[^\n]*ok\n", "staggered operator[^\n]*ok\n"})
    EXPECT_THAT(outcome.out, testing::ContainsRegex(row));
}

TEST_F(OwnShaders, MayBeSavedAsWindowsDoesAndIncludeThemselves) {
  std::string text = "\xEF\xBB\xBF  #include \"" + path + "\"\r\n";
  for (const char letter : original) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  save(text);
  EXPECT_EQ(results(solve)["converged"], true);
}

TEST_F(OwnShaders, AMistakeIsNamedWithItsPlace) {
  expect_refusal(solve, "cannot read the folder 'mine'");
  std::filesystem::create_directory(folder.file("mine"));
  expect_refusal(solve, "holds none of the shaders");
  save("#include \"gpu/absent.glsl\"\n" + original);
  expect_refusal(solve, "gpu/absent.glsl, which " + path + " includes");

  const std::string statement = "Vector sum = zero_vector();";
  save(with(statement, "Vector sum = ;"));
  const auto line = 1 + std::ranges::count(original.substr(0, original.find(statement)), '\n');
  const Outcome rejected = run(solve, "env -u WILSONCG_DUMP_SHADERS");
  EXPECT_EQ(rejected.status, 2);
  EXPECT_THAT(rejected.err, HasSubstr(fmt::format("{}:{}", path, line)));
}

}  // namespace
}  // namespace wcg::test
