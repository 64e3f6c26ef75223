#include "core/parallel.h"

#include <omp.h>

#include <cstdlib>
#include <thread>

namespace wcg {

void set_thread_count(int threads) { omp_set_num_threads(threads); }

int thread_count() { return omp_get_max_threads(); }

void share_cores(int processes) {
  if (processes == 1 || std::getenv("OMP_NUM_THREADS") != nullptr) return;
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / processes;
  set_thread_count(std::clamp(share, 1, thread_count()));
}

}  // namespace wcg
