#pragma once

#include <memory>
#include <vector>

#include "solvers/multi_shift_cg.h"

namespace wcg {

struct ShiftedOutcome {
  /// By the recurrence, whose residual goes on falling where rounding has stopped the true one.
  bool converged = false;
  Index iterations = 0;
  double flops = 0;
};

/// Solves (A + shift) x = b for a positive A and any number of shifts, wholly in the precision of
/// its fields and with no corrections. The result depends on A, b and the shifts alone.
class ShiftedSolver {
 public:
  /// `positive` must outlive it.
  explicit ShiftedSolver(LinearOperator& positive) : krylov_(positive) {}

  /// `tolerance` is relative to |b|, and that of each shift.
  ShiftedOutcome solve(const Field& b, const std::vector<double>& shifts, double tolerance,
                       Index max_iterations);
  /// By position among the shifts, until the next solve.
  const Field& solution(std::size_t shift) const;

 private:
  /// On the lowest shift, which converges last.
  MultiShiftCg krylov_;
  std::size_t lowest_ = 0;
};

}  // namespace wcg
