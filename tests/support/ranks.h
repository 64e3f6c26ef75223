#pragma once

#include <fmt/core.h>

#include <string>

#include "support/program.h"

namespace wcg::test {

/// The prefix for run_program() that starts that many ranks on this machine, however few its cores.
/// A hang ends with status 124. Mesa does not optimise, since each rank compiles every shader.
inline std::string mpirun(int ranks) {
  return fmt::format(
      "OMP_NUM_THREADS=1 LP_NUM_THREADS=1 GALLIVM_PERF=nopt timeout 300 mpirun --quiet "
      "--allow-run-as-root --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 --mca btl "
      "self,vader "
      "--mca odls_base_sigkill_timeout 0 -n {}",
      ranks);
}

/// Runs the program on as many ranks as `grid`, such as "1x2x1x2", has places.
inline Outcome run_on_grid(const std::string& grid, const std::string& arguments,
                           const std::string& environment = "") {
  int ranks = 1;
  for (const char digit : grid) ranks *= digit == 'x' ? 1 : digit - '0';
  return run_program(fmt::format("{} --grid {}", arguments, grid),
                     environment + ' ' + mpirun(ranks));
}

}  // namespace wcg::test
