#pragma once

#include <vector>

#include "solvers/krylov.h"

namespace wcg {

/// Conjugate gradient on a positive matrix S, and otherwise on S S^dagger (Craig's form), whose
/// residual is still that of S and whose vector updates all fuse with the operator.
class ConjugateGradient final : public Krylov {
 public:
  explicit ConjugateGradient(const KrylovSystem& system, std::size_t kept_directions = 4);

  void restart(Sums residual) override;
  void resume(Sums residual) override { residual_ = residual; }
  Sums step() override;
  void flush() override;

  /// Goes on from the last step of `other`, on the same back end; resume() must follow.
  void take_over(const ConjugateGradient& other);

  double flops_per_step() const override;
  Index patience() const override;

  Sums residual() const { return residual_; }
  /// Of the last step, for a positive matrix.
  Curvature curvature() const { return curvature_; }
  /// That of a step since the restart, counted from 0, while it is among those kept.
  Field& direction(std::size_t step) const { return *directions_[step % directions_.size()]; }

 private:
  Field& last_direction() const { return direction(steps_ + directions_.size() - 1); }

  KrylovSystem system_;
  /// The last few search directions, used in turn. The increment takes them all in one sweep.
  std::vector<std::unique_ptr<Field>> directions_;
  /// The steps along them that the increment still lacks.
  std::vector<Term> held_back_;
  std::size_t steps_ = 0;
  Sums residual_;
  Curvature curvature_;
  Sums previous_residual_;
};

}  // namespace wcg
