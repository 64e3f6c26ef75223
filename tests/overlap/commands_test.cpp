#include <gmock/gmock.h>

#include "io/quark_file.h"
#include "support/program.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace wcg::test {
namespace {

nlohmann::json run_json(const std::string& arguments) {
  const Outcome outcome = run_program(arguments + " --json --threads 1");
  EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
  return outcome.json();
}

void expect_values(const nlohmann::json& found, const nlohmann::json& expected) {
  ASSERT_EQ(found.size(), expected.at("value").size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i].get<double>() / expected["value"][i].get<double>(), 1, 1e-9) << i;
  }
}

std::string gauge_option(const nlohmann::json& file) {
  return " --backend cpu --gauge " + shell_word(reference_path(file.at("file")));
}

// scripts/check-reference runs these on the shaders as well.
TEST(ReferenceValues, EigenvaluesMatch) {
  SKIP_WITHOUT_REFERENCE();
  int rows = 0;
  for (const nlohmann::json& file : reference_files()) {
    for (const nlohmann::json& row : file.value("eigenvalues", nlohmann::json::array())) {
      const std::string kappa = row["parameters"]["kappa"].dump();
      expect_values(run_json("spectrum --kappa " + kappa + gauge_option(file))["eigenvalues"],
                    row["lowest_mdagm"]);
      ++rows;
    }
  }
  EXPECT_GE(rows, 1);
}

TEST(ReferenceValues, OverlapCorrelatorsAndKernelsMatch) {
  SKIP_WITHOUT_REFERENCE();
  int rows = 0;
  for (const nlohmann::json& file : reference_files()) {
    for (const nlohmann::json& row : file.at("correlators")) {
      if (row["operator"] != "overlap") continue;
      const std::string options = " --rho " + row["parameters"]["rho"].dump() + gauge_option(file);
      const nlohmann::json found = run_json("correlators --no-store --action overlap --mass " +
                                            row["parameters"]["mass"].dump() + options);
      expect_values(found["pion"], row["pion"]);
      expect_values(found["rho"], row["rho"]);
      expect_values(run_json("spectrum --kernel --count 1" + options)["kernel_range"],
                    row["kernel_abs_range"]);
      ++rows;
    }
  }
  EXPECT_GE(rows, 2);
}

TEST(OverlapCommands, SpectrumReportsTheIndexAndSavesItsVectors) {
  const ScratchFolder folder;
  const std::string path = folder.file("modes.lime");
  const nlohmann::json json = run_json(
      "spectrum --action overlap --gauge unit --lattice 2x2x2x4 --boundary periodic --count 3 "
      "--backend cpu --output " +
      shell_word(path));
  EXPECT_EQ(json["zero_modes"], nlohmann::json({{"positive", 6}, {"negative", 6}}));
  EXPECT_EQ(json["index"], 0);
  EXPECT_EQ(json["residuals"].size(), 3);
  const QuarkField vectors = io::read_quarks(path, Geometry({2, 2, 2, 4}), 4);
  ASSERT_EQ(vectors.sources(), 3);
  EXPECT_NEAR(vectors.norm(2), 1, 1e-12);
}

TEST(OverlapCommands, SeveralMassesAreSolvedAndTimed) {
  const nlohmann::json solved =
      run_json("solve --action overlap --mass 0.1,0.5 --lattice 2x2x2x4 --backend cpu --deflate 3");
  ASSERT_EQ(solved["solutions"].size(), 2);
  EXPECT_GT(solved["solutions"][0]["solution_norm2"], solved["solutions"][1]["solution_norm2"]);
  EXPECT_EQ(solved["exact_modes"]["count"], 3);
  const nlohmann::json timed = run_json("bench --action overlap --lattice 2x2x2x4 --backend cpu");
  EXPECT_EQ(timed["results"][1]["kernel"], "overlap_sign");
  EXPECT_GT(timed["results"][1]["gflops"], 0);
}

TEST(OverlapCommands, BadOptionsNameTheirRemedy) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"solve --action overlap --mass 0.1 --rho 2", "between 0 and 2"},
           {"solve --action overlap --mass 0.1 --rho 0", "between 0 and 2"},
           {"solve --action overlap --mass 3", "below 2 rho"},
           {"solve --action overlap --mass -0.1", "at least 0"},
           {"solve --action overlap --kappa 0.1", "give --mass"},
           {"solve --kappa 0.1 --rho 1", "it is for overlap"},
           {"solve --action overlap --mass 0.1 --solver bicgstab", "cg only"},
           {"solve --kappa 0.1 --deflate 4 --solver bicgstab", "cg only"},
           {"solve --kappa 0.1 --deflate 100", "too many"},
           {"spectrum --kappa 0.1,0.11", "one --kappa"},
           {"spectrum --kappa 0.1 --deflate 4", "--count"},
           {"spectrum --kappa 0.1 --count 0", "--count"},
           {"spectrum --kernel --kappa 0.1", "--rho"}}) {
    const Outcome outcome = run_program(arguments + " --lattice 2x2x2x4 --backend cpu");
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message)) << arguments;
  }
}

}  // namespace
}  // namespace wcg::test
