#include "solvers/multigrid/rough_solver.h"

#include <cmath>

namespace wcg::multigrid {

Index RoughSolver::steps_needed() const {
  if (norms_.empty()) return goal_.max_iterations / 4;
  const double source = norms_.front().values().norm2;
  const double target = goal_.tolerance * goal_.tolerance * source;
  const Index taken = std::ssize(norms_) - 1;
  for (Index steps = 1; steps <= taken; ++steps) {
    if (norms_[steps].values().norm2 <= target) return steps;
  }
  const double share_done =
      std::log(source / norms_.back().values().norm2) / std::log(source / target);
  const double steps = std::ceil(static_cast<double>(taken) / share_done);
  return steps > 0 && steps < static_cast<double>(goal_.max_iterations) ? static_cast<Index>(steps)
                                                                        : goal_.max_iterations;
}

double RoughSolver::solve(const Field& b, Field& x) {
  const Index steps = steps_needed();
  norms_ = {method_.backend().apply(
      {.result = &method_.residual(), .terms = {{1.0, &b}}, .norm2 = true})};
  method_.begin(1, 0);
  method_.restart(norms_.front());
  double flops = 0;
  for (Index step = 0; step < steps; ++step) {
    norms_.push_back(method_.step());
    flops += method_.flops_per_step();
  }
  method_.backend().submit();
  method_.backend().apply({.result = &x, .terms = {{1.0, &method_.increment()}}});
  return flops;
}

}  // namespace wcg::multigrid
