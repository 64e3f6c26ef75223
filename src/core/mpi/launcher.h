#pragma once

#include <cstdlib>
#include <string_view>

namespace wcg {

/// Whether the environment shows that this process is one of several ranks.
inline bool is_one_of_several_ranks() {
  if (std::getenv("WILSONCG_NO_MPI") != nullptr) return false;
  // Open MPI's mpirun, then MPICH's mpiexec and srun --mpi=pmi2.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* ranks = std::getenv(name)) return std::string_view(ranks) != "1";
  }
  if (std::getenv("PMIX_RANK") == nullptr && std::getenv("PMI_RANK") == nullptr) return false;
  // Those two do not say how many ranks there are, but srun does.
  const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return tasks == nullptr || std::string_view(tasks) != "1";
}

}  // namespace wcg
