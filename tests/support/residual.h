#pragma once

#include "cpu/backend.h"
#include "verify/verification.h"

namespace wcg::test {

/// |b - M x| / |b| under the plain Eigen operator, which no solver uses.
inline double independent_residual(const Quarks& quarks, const QuarkField& b, const QuarkField& x) {
  cpu::Backend reference(b.geometry(), cpu::HoppingCode::reference);
  return relative_difference(quarks.on(reference).times(x), b);
}

}  // namespace wcg::test
