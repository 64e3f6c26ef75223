#include <gtest/gtest.h>

#include "fermion/even_odd_solver.h"
#include "solvers/conjugate_gradient.h"
#include "solvers/descent.h"
#include "solvers/gcr.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

class Nesting : public testing::TestWithParam<BackendChoice> {
 protected:
  Quarks quarks{test::smooth_gauge(), {.kappa = 0.15}};
  SolvePlan plan = SolvePlan::make(test::context_of(GetParam()), {}, quarks.gauge, quarks.action);
  SchurComplement schur{plan.levels[0]};
  QuarkField source = test::noise(4);
};

TEST_P(Nesting, ReliableGcrTakesAnotherSolverAsItsPreconditioner) {
  ConjugateGradient cg(schur);
  PlainSolver inner(cg);
  Gcr middle_method(schur, &inner, 4, {.tolerance = 0, .max_iterations = 2});
  PlainSolver middle(middle_method);

  const EvenOddSystem system(plan, 1);
  Gcr outer_method(schur, &middle, 16, Goal{0.2, 30});
  ReliableSolver outer(system,
                       {{{}, plan.levels[0].storage(), [&]() -> Krylov& { return outer_method; }}});

  Halves b(plan.precise.backend(), source.type());
  Halves x(plan.precise.backend(), source.type());
  copy(source, b);
  const SolveResult result = outer.solve(b, x, {});
  EXPECT_TRUE(result.converged());
  EXPECT_LE(result.iterations, 16);
  EXPECT_LE(test::independent_residual(quarks, source, QuarkField::of(x)), 1e-10);
}

TEST_P(Nesting, APlainSolverGoesOnFromAGuess) {
  ConjugateGradient method(schur);
  PlainSolver solver(method);
  const auto b = schur.make_vector();
  const auto x = schur.make_vector();
  copy(source, *b);
  const SolveResult rough = solver.solve(*b, *x, {1e-2});
  EXPECT_EQ(solver.solve(*b, *x, {.tolerance = 2e-2, .has_guess = true}).iterations, 0);
  const SolveResult fine = solver.solve(*b, *x, {.tolerance = 1e-4, .has_guess = true});
  EXPECT_TRUE(rough.converged() && fine.converged());
  const Sums left =
      schur.apply(*x, {.result = &method.residual(), .terms = {{-1.0, b.get()}}, .norm2 = true});
  EXPECT_LT(std::sqrt(left.values().norm2), 1e-4 * source.norm());
}

INSTANTIATE_TEST_SUITE_P(Backends, Nesting, testing::ValuesIn(test::backend_choices()),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
