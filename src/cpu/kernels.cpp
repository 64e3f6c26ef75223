#include "cpu/kernels.h"

#include "cpu/simd.h"

namespace wcg::cpu {

std::vector<Kernels> available_kernels() {
  std::vector<Kernels> kernels{Kernels::reference, Kernels::portable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    kernels.push_back(Kernels::avx2);
    if (__builtin_cpu_supports("avx512vl")) kernels.push_back(Kernels::avx512);
  }
#endif
  return kernels;
}

Hopping* hopping_for(Kernels kernels, Hopping* reference) {
  if (kernels == Kernels::reference) return reference;
  if (reference == wilson_hopping) return vectorised_wilson_hopping(kernels);
  if (reference == staggered_hopping) return vectorised_staggered_hopping(kernels);
  if (reference == hisq_hopping) return vectorised_hisq_hopping(kernels);
  return reference;
}

}  // namespace wcg::cpu
