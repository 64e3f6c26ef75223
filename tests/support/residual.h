#pragma once

#include "cpu/backend.h"
#include "measure/verification.h"
#include "solvers/full_operator.h"

namespace wcg::test {

/// |b - M x| / |b| under the plain Eigen operator, which no solver uses.
inline double independent_residual(const DiracData& data, const QuarkField& b,
                                   const QuarkField& x) {
  cpu::Backend reference(data.geometry(), cpu::Kernels::reference);
  return relative_difference(apply_dirac(reference, data, {}, x), b);
}

}  // namespace wcg::test
