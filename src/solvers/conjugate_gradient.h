#pragma once

#include <vector>

#include "solvers/krylov.h"

namespace wcg {

/// Conjugate gradient on a positive matrix S, and otherwise on S S^dagger (Craig's form), whose
/// residual is still that of S and whose vector updates all fuse with the operator.
class ConjugateGradient : public Krylov {
 public:
  explicit ConjugateGradient(LinearOperator& matrix, std::size_t kept_directions = 4);

  void restart(const Sums& norm) override;
  void resume(const Sums& norm) override { norm_ = norm; }
  Sums step() override;
  void flush() override;

  double flops_per_step() const override;
  Index patience() const override;
  bool gains_on_plateaus() const override { return true; }

  /// It then solves for a positive S + shift.
  void set_shift(double shift) { shift_ = shift; }
  const Sums& residual_norm() const { return norm_; }
  /// Of the last step, for a positive matrix.
  const Curvature& curvature() const { return curvature_; }
  /// That of a step since the restart, counted from 0, while it is among those kept.
  Field& direction(std::size_t step) const { return *directions_[step % directions_.size()]; }

 private:
  Field& last_direction() const { return direction(steps_ + directions_.size() - 1); }

  /// The last few search directions, used in turn. The increment takes them all in one sweep.
  std::vector<std::unique_ptr<Field>> directions_;
  /// The steps along them that the increment still lacks.
  std::vector<Term> held_back_;
  std::size_t steps_ = 0;
  double shift_ = 0;
  Sums norm_;
  Curvature curvature_;
  Sums previous_norm_;
};

}  // namespace wcg
