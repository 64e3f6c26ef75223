#pragma once

#include <vector>

#include "solvers/correction.h"
#include "solvers/inner_system.h"
#include "solvers/multi_shift_cg.h"
#include "solvers/solve_result.h"

namespace wcg {

/// The first steps of a multi-shift CG, in double precision. No correction reaches the shifts, so
/// they keep the rounding of every step, which is in proportion to their residual at the time. Once
/// that is small, single precision can take over and still meet the target.
class HeadStart {
 public:
  /// Whether single precision would leave the shifts short of this relative residual.
  static bool is_needed_for(double target);

  HeadStart(const Placement& precise, const DiracData& data, int sources)
      : system_(precise, data, sources), krylov_(system_.view()) {}

  /// Starts on the problem of `correction`, adds its progress there and its work to `tally`, and
  /// returns the solver to take over from. `target` is that of the shifts, relative to the source.
  MultiShiftCg& run(Correction& correction, const std::vector<double>& shifts, double target,
                    Index max_iterations, SolveResult& tally);

 private:
  InnerSystem system_;
  MultiShiftCg krylov_;
};

}  // namespace wcg
