#include "solvers/shifted_solver.h"

#include <gmock/gmock.h>

#include "api/engine.h"
#include "cpu/prepare.h"
#include "solvers/normal_operator.h"
#include "solvers/schur_complement.h"
#include "support/problems.h"

namespace wcg {
namespace {

class Shifts : public testing::TestWithParam<BackendChoice> {
 protected:
  Shifts() { backend.upload(test::noise(4).half(Parity::even), *b); }

  double true_residual(std::size_t index, double shift) {
    const Field& x = solver.solution(index);
    const auto r = backend.make_field(shape);
    const auto norm = [&](Sums sums) { return std::sqrt(backend.values(sums).norm2); };
    return norm(normal.apply(
               x, {.result = r.get(), .terms = {{shift, &x}, {-1.0, b.get()}}, .norm2 = true})) /
           norm(backend.apply({.result = r.get(), .terms = {{1.0, b.get()}}, .norm2 = true}));
  }

  DiracData data = cpu::prepare(test::smooth_gauge(), {.kappa = 0.13});
  Engine engine{{.backend = GetParam()}, test::small_lattice, {data.action}};
  Backend& backend = engine.backend();
  Storage storage = engine.plan(data).inner[0].storage;
  FieldShape shape{.precision = storage.precision};
  SchurComplement schur{backend, data, storage, 1};
  NormalOperator normal{backend, schur, shape};
  ShiftedSolver solver{backend, normal, shape};
  std::unique_ptr<Field> b = backend.make_field(shape);
  double tolerance = storage.precision == Precision::double_ ? 1e-13 : 1e-5;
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

INSTANTIATE_TEST_SUITE_P(Backends, Shifts,
                         testing::Values(BackendChoice::cpu, BackendChoice::fragment,
                                         BackendChoice::compute),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
