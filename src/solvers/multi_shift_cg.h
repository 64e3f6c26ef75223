#pragma once

#include <vector>

#include "solvers/conjugate_gradient.h"

namespace wcg {

/// Conjugate gradient on a positive S that also solves S + shift for other shifts, whose residuals
/// are multiples of the unshifted one. Only the unshifted system can be corrected, so the others
/// end at the accuracy of the inner precision. It reads its coefficients back at every step.
class MultiShiftCg final : public Krylov {
 public:
  /// A shift is left alone once its residual is below `target`.
  MultiShiftCg(const KrylovSystem& system, const std::vector<double>& shifts, double target);

  void restart(Sums residual) override;
  void resume(Sums residual) override { unshifted_.resume(residual); }
  Sums step() override;
  void flush() override { unshifted_.flush(); }

  double flops_per_step() const override;
  Index patience() const override { return unshifted_.patience(); }

  /// Brings the solutions up to the last step, and leaves them alone from then on.
  void finish();
  const Field& solution(std::size_t shift) const { return *shifted_[shift].solution; }
  Index steps_taken(std::size_t shift) const { return shifted_[shift].steps; }

 private:
  struct Shifted {
    double shift;
    std::unique_ptr<Field> direction;
    std::unique_ptr<Field> solution;
    /// Its residual over the unshifted one, now and a step ago.
    double zeta = 1;
    double previous_zeta = 1;
    Index steps = 0;
    bool active = true;
  };

  void catch_up();

  KrylovSystem system_;
  ConjugateGradient unshifted_;
  std::vector<Shifted> shifted_;
  double target_;
  bool stepped_ = false;
  // The unshifted recurrence, as of the last catch_up().
  double alpha_ = 1;
  double beta_ = 0;
  double residual2_ = 0;
};

}  // namespace wcg
