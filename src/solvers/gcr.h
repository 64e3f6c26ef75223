#pragma once

#include <vector>

#include "solvers/krylov.h"
#include "solvers/solver.h"

namespace wcg {

/// The generalised conjugate residual method (Eisenstat, Elman and Schultz, 1983). It is flexible:
/// its preconditioner may be any rough Solver of the same matrix, and need not be linear.
class Gcr final : public Krylov {
 public:
  /// The preconditioner may be null, and else must outlive it and solves to `rough` in each step.
  /// After `kept` directions the method starts afresh.
  Gcr(LinearOperator& matrix, Solver* preconditioner, std::size_t kept, const Goal& rough = {});

  /// From now on it keeps `usual` directions, and up to `most` in a slow solve, as far as there is
  /// memory for them. It frees any beyond those.
  void keep_directions(std::size_t usual, std::size_t most);

  void begin(double source, double target) override;
  void restart(const Sums& /*norm*/) override { used_ = 0; }
  /// A corrected residual is no longer orthogonal to the old images.
  void resume(const Sums& norm) override { restart(norm); }
  Sums step() override;
  void note_pace(double steps_per_digit) override;
  double flops_per_step() const override { return flops_; }
  Index patience() const override { return static_cast<Index>(2 * most_); }

 private:
  struct Direction {
    std::unique_ptr<Field> z;
    /// A z, which is orthogonal to the earlier ones, and its norm.
    std::unique_ptr<Field> image;
    Sums sums;
  };

  void add_direction();
  void grow_if_it_fits();

  Solver* preconditioner_;
  Goal rough_;
  std::vector<Direction> directions_;
  std::size_t usual_;
  std::size_t most_;
  std::size_t kept_;
  std::size_t used_ = 0;
  double flops_ = 0;
};

}  // namespace wcg
