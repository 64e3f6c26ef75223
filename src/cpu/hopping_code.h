#pragma once

#include <vector>

#include "core/names.h"
#include "cpu/reference_operator.h"

namespace wcg::cpu {

/// Which code applies a hopping term: the plain Eigen formula, or the vectorised one as
/// compiled for some instruction set.
enum class HoppingCode { reference, portable, avx2, avx512 };

inline Names names_of(HoppingCode /*tag*/) { return {"reference", "portable", "avx2", "avx512"}; }

/// Those that this processor can run, the fastest last.
std::vector<HoppingCode> available_codes();

/// What stands in for a plain formula, which is itself if it has no vectorised form.
Hopping* hopping_for(HoppingCode code, Hopping* reference);

}  // namespace wcg::cpu
