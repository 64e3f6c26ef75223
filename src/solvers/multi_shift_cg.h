#pragma once

#include <vector>

#include "solvers/conjugate_gradient.h"

namespace wcg {

/// Conjugate gradient on a positive S that also solves S + shift for other shifts, whose residuals
/// are multiples of the unshifted one. Only the unshifted system can be corrected, so the others
/// end at the accuracy of the inner precision, unless they have had a HeadStart.
///
/// The shifts lag behind, and take a whole stride of steps in one sweep each, out of the unshifted
/// search directions. So the host waits for their coefficients only once a stride.
class MultiShiftCg final : public Krylov {
 public:
  static constexpr std::size_t stride = 8;

  explicit MultiShiftCg(const KrylovSystem& system);

  /// Starts new solutions from zero; restart() must follow. A shift is left alone once its residual
  /// is below `target`.
  void set_shifts(const std::vector<double>& shifts, double target);
  /// In place of set_shifts(), goes on from `other`, on the same back end; resume() must follow.
  /// The two then share the solutions, which stay in the precision of `other`.
  void take_over(MultiShiftCg& other);

  void restart(Sums residual) override;
  void resume(Sums residual) override { unshifted_.resume(residual); }
  Sums step() override;
  void flush() override { unshifted_.flush(); }

  double flops_per_step() const override;
  Index patience() const override { return unshifted_.patience(); }

  /// Brings the solutions up to the last step, and leaves them alone from then on.
  void finish();
  /// The largest residual of a shift that is still moving, by its recurrence, or else zero.
  /// Only between strides.
  double slowest_residual();
  const Field& solution(std::size_t shift) const { return *vectors_[shift].solution; }
  Index steps_taken(std::size_t shift) const { return shifted_[shift].steps; }

 private:
  /// Of the unshifted system: x += alpha p, and the next direction is the new residual + beta p.
  struct StepLengths {
    double alpha = 1;
    double beta = 0;
    double new_residual = 0;
  };
  struct Shifted {
    double shift;
    /// Its residual over the unshifted one, now and a step ago.
    double zeta = 1;
    double previous_zeta = 1;
    Index steps = 0;
    bool active = true;
  };
  struct ShiftedVectors {
    /// The shift's search direction, less zeta times the unshifted one.
    std::unique_ptr<Field> offset;
    std::shared_ptr<Field> solution;
  };

  void catch_up();
  void advance(Shifted& shifted, const ShiftedVectors& vectors,
               const std::vector<StepLengths>& steps);

  KrylovSystem system_;
  ConjugateGradient unshifted_;
  std::vector<Shifted> shifted_;
  /// Kept from one set of shifts to the next.
  std::vector<ShiftedVectors> vectors_;
  double target_ = 0;
  bool stepped_ = false;
  /// The residual before each step that the shifts have yet to take, and its curvature.
  std::vector<std::pair<Sums, Curvature>> pending_;
  /// The last step that they took.
  StepLengths last_;
};

}  // namespace wcg
