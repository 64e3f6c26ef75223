// However a run on several ranks goes wrong, it ends, says why once, and harms no file.

#include <filesystem>

#include "mpi/comparisons.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

const std::string small_solve = "--backend cpu --lattice 4x4x4x8 --kappa 0.1";
const std::string endless_chain =
    "generate --backend cpu --lattice 4x4x4x4 --beta 5.7 --thermalize 0 --save-every 2 --output ";

void expect_one_error(const Outcome& outcome, int status, const std::string& message) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(occurrences(outcome.err, "error: "), 1) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(message));
}

/// Two ranks, of which the second first runs `command` in its shell. $$ becomes the program.
std::string second_rank_after(const std::string& command) {
  return mpirun(2) + " sh -c " +
         shell_word("if [ ${OMPI_COMM_WORLD_RANK:-$PMI_RANK} = 1 ]; then " + command +
                    "\nfi; exec \"$0\" \"$@\"");
}

/// Sends the second rank a signal once the chain has saved its second field.
Outcome signal_chain(const ScratchFolder& folder, const std::string& signal) {
  return run_program(
      endless_chain + folder.path() + " --sweeps 100000 --json",
      second_rank_after(fmt::format("(until [ -e {} ]; do sleep 0.05; done; kill -{} $$) &",
                                    folder.file("conf.000004.ildg"), signal)));
}

TEST(RankFailures, ABadGridGetsOneThatWorks) {
  expect_one_error(run_on_grid("4x1x1x1", small_solve), 2, "--grid 1x1x1x4 would work");
  expect_one_error(run_program(small_solve, mpirun(3)), 2, "1x1x1x2 would work, with mpirun -n 2");
  expect_one_error(run_program(small_solve + " --grid 1x1x2x2"), 2, "needs mpirun -n 4");
}

TEST(RankFailures, ABadOptionIsReportedOnce) {
  expect_one_error(run_program("--no-such-option", mpirun(2)), 2, "--no-such-option");
  expect_one_error(run_program("spin ising", mpirun(2)), 2, "spin runs on one rank");
}

TEST(RankFailures, RanksOfOneHostShareItsMemory) {
  expect_one_error(run_program("generate --backend cpu --lattice 512^4 --beta 6", mpirun(2)), 3,
                   "for each of this host's 2 ranks");
}

TEST(RankFailures, OneRankPrintsTheFiguresOfAFailedSolve) {
  const Outcome outcome = run_on_grid("1x1x1x2", small_solve + " --max-iterations 2 --json");
  expect_one_error(outcome, 1, "not converged");
  EXPECT_EQ(outcome.json()["grid"], nlohmann::json({1, 1, 1, 2}));
}

TEST(RankFailures, AnErrorOnOneRankEndsAll) {
  const std::string second_has_another_tolerance = second_rank_after("set -- \"$@\" --tol -1");
  expect_one_error(run_program(small_solve, second_has_another_tolerance), 2, "(on rank 1)");
  const std::string first_has =
      mpirun(2) + R"( sh -c 'exec "$0" "$@" --tol ${OMPI_COMM_WORLD_RANK:-$PMI_RANK}')";
  expect_one_error(run_program(small_solve, first_has), 2, "--tol must be positive");
}

TEST(RankFailures, AFolderThatRanksDoNotShareIsRefusedBeforeTheSolve) {
  const ScratchFolder first;
  const ScratchFolder second;
  const Outcome outcome =
      run_program(small_solve + " --output x.lime",
                  "cd " + first.path() + " && " + second_rank_after("cd " + second.path()));
  expect_one_error(outcome, 2, "cannot write 'x.lime'");
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(std::filesystem::is_empty(first.path()));
}

TEST(RankFailures, AKilledRankLeavesTheLastCheckpointWhole) {
  const ScratchFolder folder;
  const Outcome killed = signal_chain(folder, "KILL");
  EXPECT_NE(killed.status, 0);
  EXPECT_NE(killed.status, 124);
  const std::string header = read_file(folder.file("conf.ildg.checkpoint"));
  const int steps = std::stoi(header.substr(header.find("\nsteps ") + 7, 10));
  EXPECT_GE(steps, 2);

  const ScratchFolder unbroken;
  const std::string sweeps = fmt::format(" --sweeps {}", steps + 2);
  expect_same(json_alone(endless_chain + folder.path() + sweeps + " --resume"),
              json_alone(endless_chain + unbroken.path() + sweeps), {"plaquette_history"}, 1e-14);
}

TEST(RankFailures, ASignalToOneRankStopsAllInGoodOrder) {
  const ScratchFolder folder;
  EXPECT_EQ(json_of(signal_chain(folder, "TERM"))["interrupted"], true);
}

TEST(RankFailures, ABuildWithoutMpiRunsAloneAndRefusesRanks) {
  const std::string instead = fmt::format(R"( sh -c 'exec "{}" "$@"')", WILSONCG_WITHOUT_MPI);
  EXPECT_EQ(run_program(small_solve, instead).status, 0);
  EXPECT_EQ(run_program(small_solve, "PMIX_RANK=0 SLURM_STEP_NUM_TASKS=1" + instead).status, 0);
  const Outcome outcome = run_program(small_solve, mpirun(2) + instead);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("built without MPI"));
}

}  // namespace
}  // namespace wcg::test
