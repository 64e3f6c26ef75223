#pragma once

#include <vector>

#include "solvers/conjugate_gradient.h"

namespace wcg {

/// Conjugate gradient on a positive S that also solves S + shift for other shifts, whose residuals
/// are multiples of the unshifted one. Only the unshifted system can be corrected, so the others
/// end at the accuracy of the inner precision.
///
/// The shifts lag behind, and take a whole stride of steps in one sweep each, out of the unshifted
/// search directions. So the host waits for their coefficients only once a stride.
class MultiShiftCg final : public ConjugateGradient {
 public:
  static constexpr std::size_t stride = 8;

  explicit MultiShiftCg(LinearOperator& matrix) : ConjugateGradient(matrix, stride) {}

  /// For the solves to come. A shift is left alone once its residual has met the target, or is
  /// below `floor` times the source.
  void set_shifts(const std::vector<double>& shifts, double floor = 0);

  void begin(double source, double target) override;
  void restart(const Sums& norm) override;
  Sums step() override;
  /// Brings the solutions up to the last step, and leaves them alone from then on.
  void end() override;
  double flops_per_step() const override;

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
    std::unique_ptr<Field> solution;
  };

  void catch_up();
  void advance(Shifted& shifted, const ShiftedVectors& vectors,
               const std::vector<StepLengths>& steps);

  std::vector<Shifted> shifted_;
  /// Kept from one set of shifts to the next.
  std::vector<ShiftedVectors> vectors_;
  double floor_ = 0;
  double target_ = 0;
  bool stepped_ = false;
  /// The residual before each step that the shifts have yet to take, and its curvature.
  std::vector<std::pair<Sums, Curvature>> pending_;
  /// The last step that they took.
  StepLengths last_;
};

}  // namespace wcg
