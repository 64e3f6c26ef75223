#pragma once

#include <fmt/format.h>

#include <string>

#include "support/program.h"

namespace wcg::test {

/// The prefix for run_program() that starts that many ranks on this machine, however few its cores.
/// A hang ends with status 124. Mesa does not optimise, since each rank compiles every shader.
/// Open MPI 4 and 5 get their options from the environment, which MPICH ignores.
inline std::string mpirun(int ranks) {
  return fmt::format(
      "OMP_NUM_THREADS=1 LP_NUM_THREADS=1 GALLIVM_PERF=nopt OMPI_ALLOW_RUN_AS_ROOT=1 "
      "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1 "
      "OMPI_MCA_btl=${{OMPI_MCA_btl:-self,vader}} "
      "OMPI_MCA_orte_execute_quiet=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
      "OMPI_MCA_odls_base_sigkill_timeout=0 PRTE_MCA_prte_execute_quiet=1 "
      "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe timeout 300 mpirun --bind-to none -n "
      "{}",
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
