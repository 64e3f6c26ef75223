#pragma once

namespace wcg {

using Quad = double __attribute__((vector_size(32)));

#ifdef __x86_64__
/// With fused multiply-add.
inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
#endif

}  // namespace wcg
