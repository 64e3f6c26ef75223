#pragma once

#include "lattice/field.h"
#include "solvers/solve_result.h"

namespace wcg {

struct Goal {
  /// The bound on |b - A x| / |b|.
  double tolerance = 1e-10;
  /// Of all inner solvers together.
  Index max_iterations = 100'000;
  /// |b|, if the caller knows it.
  std::optional<double> source_norm{};
  /// Whether x holds a guess; otherwise the solve starts from zero.
  bool has_guess = false;
  /// For a solver that chooses its method: how many such solves are to come, this one included, and
  /// the method that the one before ended with.
  double like_solves = 1;
  std::optional<Method> last_method{};

  /// source_norm, or else what a sweep over b finds.
  double norm_of(const Field& b) const;
};

/// Solves A x = b for one matrix, on fields that stay where they are. One Solver can be the
/// preconditioner of another. No solve depends on an earlier one.
class Solver {
 public:
  virtual ~Solver() = default;
  /// A failure to converge is a result, not an exception.
  virtual SolveResult solve(const Field& b, Field& x, const Goal& goal) = 0;
  /// Runs each kernel once, so that no solve is timed with their compilation. It spoils both.
  virtual void warm_up(Field& /*b*/, Field& /*x*/) {}
};

}  // namespace wcg
