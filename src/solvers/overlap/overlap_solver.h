#pragma once

#include "solvers/overlap/overlap_kernel.h"
#include "solvers/overlap/overlap_operator.h"
#include "solvers/quark_solver.h"

namespace wcg {

/// Solves M x = b for the overlap operator. Each round lowers the true residual r by some powers of
/// ten: a relaxed CG solves M M^dagger y = r in the inner precision, one chirality at a time, and
/// x gains M^dagger y in double precision. A chiral source, such as a point, so takes half the
/// work.
class OverlapSolver final : public QuarkSolver {
 public:
  /// `kernel` is that of `data`.
  OverlapSolver(std::shared_ptr<OverlapKernel> kernel, DiracData data);

  Solution solve(const QuarkField& b, const Goal& goal, const QuarkField* guess = nullptr) override;
  void check(const QuarkField& b, Solution& solution) override;
  std::unique_ptr<QuarkSolver> for_mass(const DiracData& data) const override {
    return std::make_unique<OverlapSolver>(kernel_, data);
  }

  const DiracData& data() const override { return data_; }
  int sources() const override { return 1; }
  double residual_floor() const override { return 1e-13; }

 private:
  /// From `guess` or from zero, with corrections at `precise`.
  void improve(const Placement& precise, const QuarkField& b, const QuarkField* guess,
               const Goal& goal, Solution& solution);

  std::shared_ptr<OverlapKernel> kernel_;
  DiracData data_;
};

}  // namespace wcg
