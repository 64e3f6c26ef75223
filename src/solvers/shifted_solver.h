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
  /// `backend` and `positive` must outlive it.
  ShiftedSolver(Backend& backend, TwoSweepOperator& positive, const FieldShape& shape);

  /// `tolerance` is relative to |b|, and that of each shift.
  ShiftedOutcome solve(const Field& b, const std::vector<double>& shifts, double tolerance,
                       Index max_iterations);
  /// By position among the shifts, until the next solve.
  const Field& solution(std::size_t shift) const;

 private:
  class ShiftedMatrix final : public TwoSweepOperator {
   public:
    explicit ShiftedMatrix(TwoSweepOperator& positive) : positive_(positive) {}

    Sums apply(const Field& in, const Update& update) override {
      return positive_.apply(in, with_shift(in, update));
    }
    Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
    Curvature first_sweep(const Field& in, double shift) override {
      return positive_.first_sweep(in, shift_ + shift);
    }
    Sums second_sweep(const Field& in, const Update& update) override {
      return positive_.second_sweep(in, with_shift(in, update));
    }
    bool is_positive() const override { return true; }
    double flops() const override { return positive_.flops(); }

    void set_shift(double shift) { shift_ = shift; }

   private:
    Update with_shift(const Field& in, Update update) const;

    TwoSweepOperator& positive_;
    double shift_ = 0;
  };

  Backend& backend_;
  /// With the lowest shift, which converges last.
  ShiftedMatrix matrix_;
  std::unique_ptr<Field> residual_;
  std::unique_ptr<Field> lowest_solution_;
  MultiShiftCg krylov_;
  std::size_t lowest_ = 0;
};

}  // namespace wcg
