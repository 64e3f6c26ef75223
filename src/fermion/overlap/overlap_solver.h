#pragma once

#include "fermion/overlap/overlap_kernel.h"
#include "fermion/overlap/overlap_operator.h"

namespace wcg {

/// Solves M x = b for the overlap operator. Each round lowers the true residual r by some powers of
/// ten: a relaxed CG solves M M^dagger y = r in the inner precision, one chirality at a time, and
/// x gains M^dagger y in double precision. A chiral source, such as a point, so takes half the
/// work.
class OverlapSolver final : public Solver {
 public:
  /// The kernel must outlive it.
  OverlapSolver(OverlapKernel& kernel, const Action& action) : kernel_(kernel), action_(action) {}

  /// The true residual is computed on the back end of b and x.
  SolveResult solve(const Field& b, Field& x, const Goal& asked) override;
  void warm_up(Field& b, Field& x) override;

 private:
  OverlapKernel& kernel_;
  Action action_;
};

}  // namespace wcg
