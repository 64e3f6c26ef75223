#include "fermion/even_odd_solver.h"

#include "core/stopwatch.h"
#include "solvers/bicgstab.h"
#include "solvers/eigen/deflated_cg.h"

namespace wcg {

Sums EvenOddSystem::true_residual(const Field& b, Field& x, double scale, Field& residual) const {
  const FermionOperator& dirac = plan_.precise_for(x);
  Field* const even = &x.part(Parity::even);
  Field* const odd = &x.part(Parity::odd);
  dirac.apply({Stencil::Form::solve, even, &b.part(Parity::odd)}, {.result = odd});
  return dirac.apply({Stencil::Form::multiply, odd, even},
                     {.result = &residual,
                      .factor = -scale,
                      .terms = {{scale, &b.part(Parity::even)}},
                      .norm2 = true});
}

EvenOddSolver::EvenOddSolver(const SolvePlan& plan, int sources)
    : plan_(plan), sources_(sources), system_(plan, sources) {
  if (plan.deflate > 0) {
    const Stopwatch clock;
    modes_ = modes_for_cg(matrix(plan.first_full_level()), *plan.deflate);
    modes_summary_ = {*plan.deflate, modes_.values.front(), modes_.values.back(), modes_.upper,
                      clock.seconds()};
  }
  std::vector<ReliableSolver::Level> levels;
  if (plan.method == Method::bicgstab) {
    levels.push_back({Method::bicgstab, plan.levels[0].storage(),
                      [this] { return std::make_unique<BiCgStab>(matrix(0)); }});
  }
  for (std::size_t level = 0; level < plan.levels.size(); ++level) {
    levels.push_back(
        {Method::cg, plan.levels[level].storage(), [this, level] { return make_cg(level); }});
  }
  solver_.emplace(system_, std::move(levels));
}

SolveResult EvenOddSolver::solve(const Field& b, Field& x, const Goal& goal) {
  SolveResult result = solver_->solve(b, x, goal);
  result.modes = modes_summary_;
  return result;
}

SchurComplement& EvenOddSolver::matrix(std::size_t level) {
  return matrices_.try_emplace(level, plan_.levels.at(level), sources_).first->second;
}

std::unique_ptr<Krylov> EvenOddSolver::make_cg(std::size_t level) {
  if (modes_summary_ && level <= plan_.first_full_level())
    return std::make_unique<DeflatedCg>(matrix(level), modes_);
  return std::make_unique<ConjugateGradient>(matrix(level));
}

}  // namespace wcg
