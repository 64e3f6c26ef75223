#include "solvers/quark_solver.h"

#include <cmath>
#include <limits>

#include "solvers/dirac_solver.h"
#include "solvers/overlap/overlap_solver.h"

namespace wcg {

std::unique_ptr<QuarkSolver> QuarkSolver::make(const SolvePlan& plan, const DiracData& data,
                                               int sources) {
  if (data.action.is_overlap()) {
    return std::make_unique<OverlapSolver>(std::make_shared<OverlapKernel>(plan, data), data);
  }
  return std::make_unique<DiracSolver>(plan, data, sources);
}

Solution QuarkSolver::zero_solution(const QuarkField& b) const {
  if (b.geometry() != data().geometry() ||
      b.shape() != FieldShape{data().action.spins(), sources()}) {
    throw InputError("the source does not have the lattice and the spins of the operator");
  }
  const auto zero = [&] { return QuarkField(b.geometry(), b.spins(), b.sources()); };
  return {zero(), zero(), {}};
}

bool QuarkSolver::admit_source(double norm, SolveResult& result) {
  result.source_norm2 = norm * norm;
  if (std::isfinite(norm)) return norm > 0;
  result.ending = Ending::not_finite;
  result.true_residual = std::numeric_limits<double>::quiet_NaN();
  return false;
}

}  // namespace wcg
