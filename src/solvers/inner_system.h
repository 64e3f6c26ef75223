#pragma once

#include <algorithm>

#include "solvers/krylov.h"
#include "solvers/schur_complement.h"
#include "solvers/solve_plan.h"

namespace wcg {

/// Owns the even-odd system of one Placement.
class InnerSystem {
 public:
  InnerSystem(const Placement& placement, const DiracData& data, int sources)
      : backend_(*placement.backend),
        matrix_(backend_, data, placement.storage, sources),
        residual_(backend_.make_field({data.action.spins(), sources, placement.storage.precision})),
        // Sixteen bits would lose the small late steps.
        increment_(backend_.make_field(
            residual_->shape().with(std::max(placement.storage.precision, Precision::single)))) {}

  KrylovSystem view() { return {backend_, matrix_, *residual_, *increment_}; }

 private:
  Backend& backend_;
  SchurComplement matrix_;
  std::unique_ptr<Field> residual_;
  std::unique_ptr<Field> increment_;
};

}  // namespace wcg
