#include "solvers/shifted_solver.h"

#include <gmock/gmock.h>

#include "fermion/schur_complement.h"
#include "fermion/solve_plan.h"
#include "solvers/normal_operator.h"
#include "support/contexts.h"
#include "support/problems.h"

namespace wcg {
namespace {

class Shifts : public testing::TestWithParam<BackendChoice> {
 protected:
  Shifts() { copy(test::noise(4), *b); }

  double true_residual(std::size_t index, double shift) {
    const Field& x = solver.solution(index);
    const auto r = schur.make_vector();
    const auto norm = [&](const Sums& sums) { return std::sqrt(sums.values().norm2); };
    return norm(normal.apply(
               x, {.result = r.get(), .terms = {{shift, &x}, {-1.0, b.get()}}, .norm2 = true})) /
           norm(schur.backend().apply(
               {.result = r.get(), .terms = {{1.0, b.get()}}, .norm2 = true}));
  }

  SchurComplement schur{
      SolvePlan::make(test::context_of(GetParam()), {}, test::smooth_gauge(), {.kappa = 0.13})
          .levels[0]};
  NormalOperator normal{schur};
  ShiftedSolver solver{normal};
  std::unique_ptr<Field> b = schur.make_vector();
  double tolerance = GetParam() == BackendChoice::cpu ? 1e-13 : 1e-5;
};

TEST_P(Shifts, AreAllSolvedForTheIterationsOfTheLowest) {
  const Index alone = solver.solve(*b, {0.001}, tolerance, 1000).iterations;
  const std::vector<double> shifts{0.5, 0.001, 300, 0.01, 0.001};
  const ShiftedOutcome outcome = solver.solve(*b, shifts, tolerance, 1000);
  EXPECT_TRUE(outcome.converged);
  EXPECT_EQ(outcome.iterations, alone);
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    EXPECT_LE(true_residual(i, shifts[i]), 1.2 * tolerance) << shifts[i];
  }
}

TEST_P(Shifts, ReportTheIterationLimit) {
  const ShiftedOutcome outcome = solver.solve(*b, {0.001, 1}, tolerance, 11);
  EXPECT_FALSE(outcome.converged);
  EXPECT_EQ(outcome.iterations, 11);
}

INSTANTIATE_TEST_SUITE_P(Backends, Shifts, testing::ValuesIn(test::backend_choices()),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
