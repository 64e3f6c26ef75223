#include <gmock/gmock.h>

#include "core/text.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

/// What bash offers, in the data folder, at the end of `wilsoncg words`.
std::vector<std::string> completions(const std::string& words) {
  const std::string script = R"(cd "$0/data"; source ../scripts/completion.bash
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _wilsoncg "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")";
  const test::Outcome outcome = test::run_program(
      words, "bash -c " + test::shell_word(script) + " " + test::shell_word(test::source_path("")));
  EXPECT_EQ(outcome.err, "");
  if (outcome.out.empty()) return {};
  const std::vector<std::string_view> offered = split(outcome.out, " ");
  return {offered.begin(), offered.end()};
}

TEST(Completion, OffersCommandsOptionsChoicesAndFiles) {
  using testing::ElementsAre;
  EXPECT_THAT(completions("co"), ElementsAre("correlators", "convert"));
  EXPECT_THAT(completions("--ka"), ElementsAre("--kappa"));
  EXPECT_THAT(completions("generate --over"), ElementsAre("--overrelax", "--overwrite"));
  EXPECT_THAT(completions("--backend c"), ElementsAre("compute", "cpu"));
  EXPECT_THAT(completions("solve --backend = f"), ElementsAre("fragment"));
  EXPECT_THAT(completions("--gauge ''"), testing::IsSupersetOf({"unit", "quenched-4x4x4x8.ildg"}));
  EXPECT_THAT(completions("info qu"), ElementsAre("quenched-4x4x4x8.ildg"));
  EXPECT_THAT(completions("spin i"), ElementsAre("ising"));
  EXPECT_THAT(completions("--seed ''"), testing::IsEmpty());
}

TEST(Completion, OffersSourcesAndFolders) {
  using testing::ElementsAre;
  EXPECT_THAT(completions("--source g"), ElementsAre("gaussian"));
  EXPECT_THAT(completions("correlators --source ''"), ElementsAre("point", "wall:", "z2:", "z4:"));
  EXPECT_THAT(completions("correlators --store ../shad"), ElementsAre("../shaders"));
  EXPECT_THAT(completions("correlators --store qu"), testing::IsEmpty());
}

TEST(Completion, OffersFilesOnlyWhereTheyAreTaken) {
  EXPECT_THAT(completions("convert qu"), testing::ElementsAre("quenched-4x4x4x8.ildg"));
  EXPECT_THAT(completions("spin ''"), testing::ElementsAre("ising", "xy"));
  EXPECT_THAT(completions("spin xy ''"), testing::IsEmpty());
  EXPECT_THAT(completions("spectrum qu"), testing::IsEmpty());
}

}  // namespace
}  // namespace wcg
