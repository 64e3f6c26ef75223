#pragma once

#include <vector>

#include "core/names.h"
#include "cpu/twin.h"

namespace wcg::cpu {

/// Which code applies the Wilson hopping term: the plain Eigen formula, or the vectorised one as
/// compiled for some instruction set.
enum class Kernels { reference, portable, avx2, avx512 };

inline Names names_of(Kernels /*tag*/) { return {"reference", "portable", "avx2", "avx512"}; }

/// Those that this processor can run, the fastest last.
std::vector<Kernels> available_kernels();

Hopping* wilson_hopping_for(Kernels kernels);

}  // namespace wcg::cpu
