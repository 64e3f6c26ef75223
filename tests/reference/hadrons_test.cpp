// The program's correlators at the default tolerance, against values that it had no part in.
// scripts/check-reference runs every row on every back end.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>

#include "support/free_hadrons.h"
#include "support/program.h"
#include "support/ranks.h"
#include "support/reference.h"

namespace wcg {
namespace {

constexpr const char* only_opengl_3_3 =
    "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330";

using RowFilter = std::function<bool(const nlohmann::json& file, const std::string& action)>;

nlohmann::json run_correlators(const std::string& arguments, const std::string& environment = "") {
  const test::Outcome outcome =
      test::run_program("correlators --json --no-store --threads 1 " + arguments, environment);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err.find("tolerance supports"), std::string::npos) << outcome.err;
  return outcome.json();
}

void expect_row(const nlohmann::json& found, const nlohmann::json& row) {
  for (const char* channel : {"pion", "rho"}) {
    const auto expected = row.at(channel).at("value").get<std::vector<double>>();
    ASSERT_EQ(found.at(channel).size(), expected.size());
    for (std::size_t t = 0; t < expected.size(); ++t) {
      EXPECT_NEAR(found[channel][t].get<double>() / expected[t], 1, 1e-9) << channel << ' ' << t;
    }
  }
}

/// Returns how many rows it compared.
int compare_rows(const std::string& backend, const RowFilter& wanted,
                 const std::string& environment = "", const std::string& grid = "1x1x1x1") {
  int rows = 0;
  for (const nlohmann::json& file : test::reference_files()) {
    for (const nlohmann::json& row : file.at("correlators")) {
      const std::string action = row["operator"] == "twisted_mass" ? "twisted" : row["operator"];
      if (action == "overlap" || !wanted(file, action)) continue;
      std::string arguments =
          fmt::format("{} --lattice {} --backend {} --action {} --grid {} --mesons-only",
                      test::shell_word(test::reference_path(file.at("file"))),
                      to_string(file.at("dims").get<Extents>()), backend, action, grid);
      for (const auto& parameter : row.at("parameters").items()) {
        arguments += fmt::format(" --{} {}", parameter.key(), parameter.value().dump());
      }
      SCOPED_TRACE(arguments);
      expect_row(run_correlators(arguments, environment), row);
      ++rows;
    }
  }
  return rows;
}

bool is_quick_row(const nlohmann::json& file, const std::string& action) {
  if (action == "wilson") return file["format"] == "nersc" || file["format"] == "milc";
  return file["file"] ==
         (action == "twisted" ? "gauge/cl2qcd_4x4x4x4_f64.ildg" : "gauge/milc_4x4x4x4_le.milc");
}

TEST(ReferenceCorrelators, AllMatchOnTheCpu) {
  SKIP_WITHOUT_REFERENCE();
  EXPECT_GE(compare_rows("cpu", [](const auto& /*file*/, const auto& /*action*/) { return true; }),
            39);
}

TEST(ReferenceCorrelators, QuickOnesMatchOnComputeShaders) {
  SKIP_WITHOUT_REFERENCE();
  EXPECT_GE(compare_rows("compute", is_quick_row), 9);
}

TEST(ReferenceCorrelators, QuickOnesMatchOnFragmentShaders) {
  SKIP_WITHOUT_REFERENCE();
  EXPECT_GE(compare_rows("fragment", is_quick_row), 9);
}

TEST(ReferenceCorrelators, QuickOnesMatchWithOpenGl33) {
  SKIP_WITHOUT_REFERENCE();
  EXPECT_GE(compare_rows("fragment", is_quick_row, only_opengl_3_3), 9);
}

#ifdef WILSONCG_HAS_MPI

RowFilter smallest_row_of(const std::string& wanted) {
  return [wanted](const nlohmann::json& file, const std::string& action) {
    return action == wanted &&
           file["file"] == (action == "twisted" ? "gauge/cl2qcd_4x4x4x4_f64.ildg"
                                                : "gauge/milc_4x4x4x4_le.milc");
  };
}

// These blocks are two sites thin, so HISQ reaches past the next rank.
TEST(ReferenceCorrelators, MatchOnSeveralRanksWithCutsInEveryDirection) {
  SKIP_WITHOUT_REFERENCE();
  for (const auto& [backend, action, ranks, grid] :
       {std::tuple("cpu", "wilson", 2, "1x1x2x1"), std::tuple("cpu", "clover", 4, "2x2x1x1"),
        std::tuple("cpu", "twisted", 2, "1x1x1x2"), std::tuple("cpu", "staggered", 2, "1x2x1x1"),
        std::tuple("cpu", "hisq", 4, "1x1x2x2"), std::tuple("fragment", "wilson", 2, "2x1x1x1"),
        std::tuple("compute", "hisq", 2, "1x1x1x2")}) {
    const std::string version = std::string(backend) == "fragment" ? only_opengl_3_3 : "";
    EXPECT_GE(
        compare_rows(backend, smallest_row_of(action), version + ' ' + test::mpirun(ranks), grid),
        1)
        << action;
  }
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
