#pragma once

#include <vector>

#include "core/names.h"
#include "cpu/twin.h"

namespace wcg::cpu {

/// Which code applies a hopping term: the plain Eigen formula, or the vectorised one as
/// compiled for some instruction set.
enum class Kernels { reference, portable, avx2, avx512 };

inline Names names_of(Kernels /*tag*/) { return {"reference", "portable", "avx2", "avx512"}; }

/// Those that this processor can run, the fastest last.
std::vector<Kernels> available_kernels();

/// What stands in for a plain formula, which is itself if it has no vectorised form.
Hopping* hopping_for(Kernels kernels, Hopping* reference);

}  // namespace wcg::cpu
