#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "io/gauge_file.h"
#include "support/captured.h"
#include "support/problems.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

const std::string small_solve = "--lattice 4x4x4x8 --source gaussian --json ";

nlohmann::json solve_json(const std::string& arguments, const std::string& prefix = "") {
  const Outcome outcome = run_program(arguments, prefix);
  EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
  return outcome.json();
}

double solution_norm2(const std::string& arguments) {
  return solve_json("--json " + arguments)["solution_norm2"];
}

TEST(SolveCommand, PrintsWhatRanAndHowItWent) {
  const Outcome outcome = run_program("--lattice 4x4x4x8 --kappa 0.13");
  EXPECT_EQ(outcome.status, 0);
  for (const char* text : {"device", "back end", "random SU(3) field, seed 1", "iterations",
                           "corrections", "true residual", "GFlop/s", "s total"}) {
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
  if (run_program("devices --json").json()["devices"][0]["software"]) {
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("software renderer"), HasSubstr("--backend cpu")));
  }
}

TEST(SolveCommand, HasThePromisedJsonKeys) {
  const nlohmann::json json = solve_json(small_solve + "--kappa 0.13 --repeat 2 --backend cpu");
  for (const char* key :
       {"/version", "/lattice/3", "/backend", "/renderer", "/converged", "/iterations",
        "/corrections", "/true_residual", "/source_norm2", "/solution_norm2", "/gflops",
        "/seconds/setup", "/seconds/solve", "/seconds/verify", "/seconds/total"}) {
    EXPECT_TRUE(json.contains(nlohmann::json::json_pointer(key))) << key;
  }
}

TEST(SolveCommand, ReportsItsMultigrid) {
  const std::string solve = small_solve + "--backend cpu --kappa 0.13 --solver ";
  const nlohmann::json json =
      solve_json(solve + "multigrid --multigrid-block 2x2x2x2 --multigrid-vectors 6");
  EXPECT_EQ(json["solver"], "multigrid");
  EXPECT_EQ(json["multigrid"]["levels"], 2);
  EXPECT_EQ(json["multigrid"]["blocks"], nlohmann::json({{2, 2, 2, 2}}));
  EXPECT_EQ(json["multigrid"]["vectors"], 6);
  EXPECT_GT(json["multigrid"]["seconds"], 0);
  EXPECT_NEAR(json["solution_norm2"].get<double>() / solution_norm2(solve + "cg"), 1, 1e-9);
}

TEST(SolveCommand, CountsTheIterationsOfEachMethodThatRan) {
  const nlohmann::json json = solve_json(small_solve + "--backend cpu --kappa 0.2");
  const nlohmann::json& each = json["iterations_by_solver"];
  EXPECT_EQ(json["solver"], "bicgstab");
  EXPECT_EQ(each.at("cg").get<int>() + each.at("bicgstab").get<int>(), json["iterations"]);
}

TEST(SolveCommand, RefusesMultigridThatCannotRun) {
  for (const auto& [arguments, cause] :
       {std::pair("--action hisq --mass 0.1 --solver multigrid", "not hisq"),
        {"--kappa 0.13 --solver multigrid --multigrid-block 4x2x2x2", "--multigrid-block 4x2x2x2"},
        {"--kappa 0.13 --solver multigrid --multigrid-vectors 5", "must be even"},
        {"--kappa 0.13 --solver cg --multigrid-levels 2", "no effect"}}) {
    const Outcome outcome = run_program(small_solve + "--backend cpu " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(SolveCommand, KappaAndTheEquivalentMassAgree) {
  const nlohmann::json both = solve_json(small_solve + "--backend cpu --mass 0,1");
  EXPECT_EQ(both["solutions"][0]["solution_norm2"],
            solution_norm2(small_solve + "--backend cpu --kappa 0.125"));
  EXPECT_EQ(both["solutions"][1]["solution_norm2"],
            solution_norm2(small_solve + "--backend cpu --kappa 0.1"));
}

TEST(SolveCommand, GivesTheSameBitsOnAnyNumberOfThreads) {
  const ScratchFolder folder;
  for (const char* options :
       {"8^4 --backend cpu", "4x4x4x8 --backend fragment", "4x4x4x8 --backend compute"}) {
    const auto solution = [&](int threads) {
      solve_json(std::string("--source gaussian --json --lattice ") + options +
                 " --kappa 0.13 --threads " + std::to_string(threads) + " --output " +
                 folder.file("x.npy"));
      return read_file(folder.file("x.npy"));
    };
    EXPECT_TRUE(solution(1) == solution(3)) << options;
  }
}

TEST(SolveCommand, EveryWayOfSolvingFindsTheSameSolution) {
  const double expected = solution_norm2(small_solve + "--kappa 0.13 --backend cpu");
  for (const char* options :
       {"--backend fragment --precision half --links 18", "--backend fragment --correction gpu",
        "--precision double --links 8"}) {
    EXPECT_NEAR(solution_norm2(small_solve + "--kappa 0.13 " + options) / expected, 1, 1e-9)
        << options;
  }
}

TEST(SolveCommand, HandlesTheSmallestAndUnevenLattices) {
  for (const std::string lattice : {"2x2x2x2", "6x4x2x10"}) {
    const std::string problem = fmt::format("--kappa 0.13 --lattice {} --backend ", lattice);
    for (const char* backend : {"fragment", "compute"}) {
      EXPECT_NEAR(solution_norm2(problem + backend), solution_norm2(problem + "cpu"), 1e-9);
    }
  }
}

TEST(SolveCommand, ASavedSolutionServesAsASource) {
  const ScratchFolder folder;
  const std::string problem = "--lattice 4x4x4x8 --kappa 0.13 --backend cpu --json ";
  for (const std::string& path : {folder.file("x.lime"), folder.file("x.npy")}) {
    for (const std::string sources : {"", "--propagator "}) {
      const double saved = solution_norm2(fmt::format("{}{}--output {}", problem, sources, path));
      EXPECT_NEAR(solve_json(fmt::format("{}--source {}", problem, path))["source_norm2"], saved,
                  1e-12);
    }
  }
}

TEST(SolveCommand, NeverReplacesItsGaugeFile) {
  const ScratchFolder folder;
  const std::string gauge = folder.file("links");
  std::filesystem::copy(source_path("data/quenched-4x4x4x8.ildg"), gauge);
  EXPECT_EQ(run_program("--kappa 0.1 --backend cpu --gauge " + gauge + " --output " + gauge).status,
            2);
  EXPECT_EQ(run_program("info " + gauge).status, 0);
}

TEST(SolveCommand, AStaggeredPropagatorSharesItsIterationsBetweenMasses) {
  const std::string problem =
      "--lattice 4x4x4x8 --action staggered --source z2 --propagator --backend cpu --json --mass ";
  const nlohmann::json several = solve_json(problem + "0.1,0.12,0.15");
  const nlohmann::json heaviest = solve_json(problem + "0.15");
  EXPECT_LE(several["iterations"], 1.1 * solve_json(problem + "0.1")["iterations"].get<double>());
  EXPECT_NEAR(several["solutions"][2]["solution_norm2"], heaviest["solution_norm2"], 1e-5);
}

TEST(SolveCommand, OutlastsALongPlateauOfTheResidual) {
  EXPECT_GT(
      solve_json("--lattice 6^4 --kappa 0.3 --source gaussian --backend cpu --json")["iterations"],
      5000);
}

TEST(SolveCommand, TilesAFile) {
  // A wall source repeats with the field, and so does its solution.
  const std::string problem = "--kappa 0.12 --source wall:0 --backend cpu --gauge " +
                              shell_word(source_path("data/quenched-4x4x4x8.ildg"));
  EXPECT_NEAR(solution_norm2(problem + " --tile --lattice 8x4x12x8") / solution_norm2(problem), 6,
              1e-8);
  EXPECT_EQ(run_program(problem + " --tile --lattice 6x4x4x8").status, 2);
  EXPECT_EQ(run_program(problem + " --lattice 8x4x4x8").status, 2);
}

TEST(SolveCommand, SolvesWithTheZeroLinksOfAnOpenBoundary) {
  const ScratchFolder folder;
  io::write_gauge(folder.file("open.ildg"), opened(*smooth_gauge()), io::GaugeFormat::ildg);
  const std::string gauge = "--json --gauge " + shell_word(folder.file("open.ildg"));
  for (const std::string action : {" --kappa 0.07", " --action hisq --mass 2"}) {
    const nlohmann::json on_device = solve_json(gauge + action);
    EXPECT_EQ(on_device["links"], 18);
    EXPECT_EQ(on_device["precision"], "single");
    // Nothing crosses the boundary, so its sign cannot matter.
    EXPECT_NEAR(on_device["solution_norm2"],
                solution_norm2(gauge + action + " --backend cpu --boundary periodic"), 1e-9);
  }
  const Outcome compressed = run_program(gauge + " --kappa 0.07 --links 12");
  EXPECT_EQ(compressed.status, 2);
  EXPECT_THAT(compressed.err, HasSubstr("--links 18"));
}

TEST(SolveCommand, UploadsLinksOnceForAllMassesAndPropagators) {
  const std::string field = " --lattice 4x4x4x8 --verbose --gauge random ";
  for (const std::string command :
       {"solve --action hisq --mass 0.5,1,2 --backend fragment",
        "solve --kappa 0.05,0.1 --precision half --backend compute --correction gpu",
        "correlators --no-store --action twisted --mu 0.1 --kappa 0.02,0.04 --backend fragment"}) {
    const Outcome outcome = run_program(command + field);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(occurrences(outcome.err, "uploading links"), 1) << command;
  }
}

TEST(SolveCommand, AFailureHasStatusOneAReasonAndItsFigures) {
  const ScratchFolder folder;
  for (const auto& [options, reason] : std::map<std::string, std::string>{
           {"--kappa 0.13 --max-iterations 3", "--max-iterations"},
           {"--kappa 0.13 --tol 1e-20", "stalled"},
           {"--kappa 0.125 --gauge unit --boundary periodic", "singular"},
           {"--kappa 1e300", "NaN"}}) {
    const Outcome outcome = run_program(small_solve + options + " --output " + folder.file("x"));
    EXPECT_EQ(outcome.status, 1) << options;
    EXPECT_EQ(outcome.json()["converged"], false);
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_FALSE(std::filesystem::exists(folder.file("x")));
  }
}

TEST(SolveCommand, AWarningNamesWhatTakesOverFromAFailingPrecision) {
  const std::string singular = small_solve +
                               "--kappa 0.125 --gauge unit --boundary periodic --backend compute "
                               "--correction cpu --precision ";
  EXPECT_THAT(run_program(singular + "single").err, HasSubstr("raising it to double"));
  EXPECT_THAT(run_program(singular + "double").err, HasSubstr("links exactly as given"));
}

TEST(SolveCommand, ABadOptionHasStatusTwoAndIsNamed) {
  for (const auto& [options, named] : std::map<std::string, std::string>{
           {"--kappa 0.13 --lattice 4x4x4x5", "even"},
           {"--kappa 0.13 --lattice 4x0x4x4", "4x0x4x4"},
           {"--kappa 0.13 --lattice 4x4x4", "four extents"},
           {"--kappa nan", "--kappa"},
           {"--kappa -0.1", "kappa"},
           {"--mass inf", "--mass"},
           {"--mass -4", "above -4"},
           {"--kappa 0.1 --mass 0.1", "not both"},
           {"--seed 1", "--kappa"},
           {"--kappa 0.1 --tol 0", "--tol"},
           {"--kappa 0.1 --threads 0", "--threads"},
           {"--kappa 0.1 --backend cuda", "fragment, compute, cpu"},
           {"--kappa 0.1 --source nowhere", "nowhere"},
           {"--kappa 0.1 --gauge nowhere", "nowhere"},
           {"--kappa 0.1 --output /dev/null/x", "/dev/null/x"},
           {"--kappa 0.1 --tile", "--tile"},
           {"--kappa 0.1 --kapa 0.1", "--kapa"},
           {"--kappa 0.1 --mu 0.1", "--mu"},
           {"--kappa 0.1 --backend fragment --precision double", "no double"},
           {"--action twisted --kappa 0.1", "--mu"},
           {"--action staggered --mass 0.1 --csw 1", "--csw"},
           {"--action staggered --kappa 0.1", "--kappa"},
           {"--action staggered --mass 0", "positive"},
           {"--action hisq --mass 0.1,-0.1", "positive"},
           {"--action hisq --mass 0.1 --links 12", "--links 18"},
           {"--action staggered --mass 0.1 --solver bicgstab", "Wilson types"}}) {
    const Outcome outcome = run_program("--json " + options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr(named)) << options;
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(SolveCommand, AFileIsNamedAsItWasTyped) {
  EXPECT_THAT(run_program("--kappa 0.13 --gauge 'a`b c`d.ildg'").err, HasSubstr("'a`b c`d.ildg'"));
}

TEST(SolveCommand, ALatticeThatIsTooBigHasStatusThreeAndItsBytes) {
  for (const char* options :
       {"--lattice 1024^4", "--lattice 1024^4 --backend cpu", "--lattice 2000000000^4"}) {
    const Outcome outcome = run_program(std::string("--kappa 0.13 ") + options);
    EXPECT_EQ(outcome.status, 3) << options;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("need.* [0-9]{14,} bytes"));
  }
  // The links would fit in 4 GB, but not the whole solve.
  const Outcome limited =
      run_program("--kappa 0.13 --lattice 40^3x64 --backend cpu", "ulimit -v 4000000;");
  EXPECT_EQ(limited.status, 3);
  EXPECT_THAT(limited.err,
              testing::ContainsRegex("needs at least [0-9]{10} bytes .* of host memory, "
                                     "but only 4096000000 bytes"));
}

}  // namespace
}  // namespace wcg::test
