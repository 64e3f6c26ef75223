#include "core/parallel.h"

#include <omp.h>

namespace wcg {

void set_thread_count(int threads) { omp_set_num_threads(threads); }

int thread_count() { return omp_get_max_threads(); }

}  // namespace wcg
