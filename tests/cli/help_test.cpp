#include <gmock/gmock.h>

#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

std::string help_of(const std::string& command) {
  return test::run_program(command + " --help").out;
}

TEST(Help, OffersNothingThatTheCommandRefuses) {
  using testing::HasSubstr;
  using testing::Not;
  EXPECT_THAT(help_of("spectrum"), Not(HasSubstr("--kappa X[")));
  EXPECT_THAT(help_of("hmc"), Not(HasSubstr("--theta")));
  for (const char* command : {"hmc", "generate"}) {
    EXPECT_THAT(help_of(command), HasSubstr("--rng philox|tea "));
  }
  EXPECT_THAT(help_of("solve"), HasSubstr("--kappa X[,X...]"));
  EXPECT_THAT(help_of("spin"), HasSubstr("--rng philox|tea|lcg"));
}

TEST(Help, SaysThatChecksAndTimingsCoverEachOperator) {
  for (const char* command : {"verify", "bench"}) {
    EXPECT_THAT(help_of(command), testing::HasSubstr("The Dirac operator (default: each one"));
  }
}

TEST(Help, IsSuggestedForAWordThatNothingTakes) {
  const std::string file = test::shell_word(test::source_path("data/quenched-4x4x4x8.ildg"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"solv --kappa 0.13", "'solv' is not a subcommand; see 'wilsoncg --help'"},
      {"--kapa 0.13", "solve does not take '--kapa'; see 'wilsoncg solve --help'"},
      {"devices " + file, "see 'wilsoncg devices --help'"},
      {file + " --kappa 0.13", "name one gauge file with --gauge"},
      {"spectrum " + file + " --kappa 0.13", "name one gauge file with --gauge"}};
  for (const auto& [arguments, message] : cases) {
    const test::Outcome outcome = test::run_program(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace wcg
