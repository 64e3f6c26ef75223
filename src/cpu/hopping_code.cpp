#include "cpu/hopping_code.h"

#include "cpu/simd.h"

namespace wcg::cpu {

std::vector<HoppingCode> available_codes() {
  std::vector<HoppingCode> codes{HoppingCode::reference, HoppingCode::portable};
#ifdef __x86_64__
  if (has_avx2()) {
    codes.push_back(HoppingCode::avx2);
    if (__builtin_cpu_supports("avx512vl")) codes.push_back(HoppingCode::avx512);
  }
#endif
  return codes;
}

Hopping* hopping_for(HoppingCode code, Hopping* reference) {
  if (code == HoppingCode::reference) return reference;
  if (reference == wilson_hopping) return vectorised_wilson_hopping(code);
  if (reference == staggered_hopping) return vectorised_staggered_hopping(code);
  if (reference == hisq_hopping) return vectorised_hisq_hopping(code);
  return reference;
}

}  // namespace wcg::cpu
