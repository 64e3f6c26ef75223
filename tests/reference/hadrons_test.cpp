// The program's correlators at the default tolerance, against values that it had no part in.
// scripts/check-reference runs every row on every back end.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>

#include "support/free_hadrons.h"
#include "support/program.h"
#include "support/ranks.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace wcg {
namespace {

constexpr const char* only_opengl_3_3 =
    "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330";

nlohmann::json run_correlators(const std::string& arguments, const std::string& environment = "") {
  const test::Outcome outcome =
      test::run_program("correlators --json --no-store --threads 1 " + arguments, environment);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err.find("tolerance supports"), std::string::npos) << outcome.err;
  return outcome.json();
}

void expect_correlator(const nlohmann::json& found, const std::vector<double>& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t t = 0; t < expected.size(); ++t)
    EXPECT_NEAR(found[t].get<double>() / expected[t], 1, 1e-9) << t;
}

nlohmann::json mesons_of(const std::string& file, const std::string& action,
                         const nlohmann::json& parameters, std::string arguments,
                         const std::string& environment = "") {
  for (const auto& parameter : parameters.items())
    arguments += fmt::format(" --{} {}", parameter.key(), parameter.value().dump());
  return run_correlators(
      fmt::format("{} --mesons-only --action {} {}", test::shell_word(file), action, arguments),
      environment);
}

/// Of one action, or of all.
void compare_sample(const std::string& arguments, const std::string& environment = "",
                    const std::string& only = "") {
  int rows = 0;
  for (const nlohmann::json& row : test::sample_values().at("correlators")) {
    if (!only.empty() && row["action"] != only) continue;
    SCOPED_TRACE(row["action"].get<std::string>() + ' ' + arguments);
    const nlohmann::json found =
        mesons_of(test::source_path(test::sample_values()["file"].get<std::string>()),
                  row["action"], row["parameters"], arguments, environment);
    for (const char* channel : {"pion", "rho"})
      expect_correlator(found.at(channel), row.at(channel));
    ++rows;
  }
  EXPECT_EQ(rows, only.empty() ? 5 : 1);
}

TEST(ReferenceCorrelators, OfOtherProgramsFilesMatchOnTheCpu) {
  SKIP_WITHOUT_REFERENCE();
  int rows = 0;
  for (const nlohmann::json& file : test::reference_files()) {
    for (const nlohmann::json& row : file.at("correlators")) {
      const std::string action = row["operator"] == "twisted_mass" ? "twisted" : row["operator"];
      if (action == "overlap") continue;
      SCOPED_TRACE(file["file"].dump() + ' ' + action);
      const nlohmann::json found =
          mesons_of(test::reference_path(file.at("file")), action, row["parameters"],
                    "--backend cpu --lattice " + to_string(file.at("dims").get<Extents>()));
      for (const char* channel : {"pion", "rho"})
        expect_correlator(found.at(channel), row.at(channel).at("value"));
      ++rows;
    }
  }
  EXPECT_GE(rows, 39);
}

TEST(SampleCorrelators, MatchOnTheCpu) { compare_sample("--backend cpu"); }
TEST(SampleCorrelators, MatchOnComputeShaders) { compare_sample("--backend compute"); }
TEST(SampleCorrelators, MatchOnFragmentShaders) { compare_sample("--backend fragment"); }
TEST(SampleCorrelators, MatchWithOpenGl33) {
  compare_sample("--backend fragment", only_opengl_3_3);
}

#ifdef WILSONCG_HAS_MPI

// These blocks are two sites thin in space, so HISQ reaches past the next rank.
TEST(SampleCorrelators, MatchOnSeveralRanksWithCutsInEveryDirection) {
  for (const auto& [backend, action, ranks, grid] :
       {std::tuple("cpu", "wilson", 2, "1x1x2x1"), std::tuple("cpu", "clover", 4, "2x2x1x1"),
        std::tuple("cpu", "twisted", 2, "1x1x1x2"), std::tuple("cpu", "staggered", 2, "1x2x1x1"),
        std::tuple("cpu", "hisq", 4, "1x1x2x2"), std::tuple("fragment", "wilson", 2, "2x1x1x1"),
        std::tuple("compute", "hisq", 2, "1x1x2x1")}) {
    const std::string version = std::string(backend) == "fragment" ? only_opengl_3_3 : "";
    compare_sample(fmt::format("--backend {} --grid {}", backend, grid),
                   version + ' ' + test::mpirun(ranks), action);
  }
}

TEST(SampleCorrelators, MatchByMultigridOnTwoRanks) {
  compare_sample("--backend cpu --grid 1x1x1x2 --solver multigrid", test::mpirun(2), "clover");
}

#endif

// The pion falls by 55 powers of ten, far below any residual.
TEST(HeavyQuarks, MatchTheFreeFieldOnEverySlice) {
  const test::NamedCorrelators expected = test::free_hadrons({4, 4, 4, 64}, 0.05);
  for (const std::string backend : {"cpu", "fragment"}) {
    const nlohmann::json json =
        run_correlators("--gauge unit --lattice 4x4x4x64 --kappa 0.05 --backend " + backend);
    test::NamedCorrelators found;
    for (const auto& channel : expected) json.at(channel.first).get_to(found[channel.first]);
    EXPECT_LT(test::largest_deviation(found, expected), 1e-9) << backend;
  }
}

}  // namespace
}  // namespace wcg
