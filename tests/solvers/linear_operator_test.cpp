#include <gmock/gmock.h>

#include "fermion/schur_complement.h"
#include "fermion/solve_plan.h"
#include "solvers/normal_operator.h"
#include "support/contexts.h"
#include "support/problems.h"

namespace wcg {
namespace {

class TwoSweeps : public testing::TestWithParam<BackendChoice> {
 protected:
  void expect_curvature_and_image(LinearOperator& matrix) const {
    const auto p = matrix.make_vector();
    const auto image = matrix.make_vector();
    copy(test::noise(matrix.type().spins), *p);
    for (const double shift : {0.0, 0.3}) {
      const SumValues whole =
          matrix
              .apply(*p, {.result = image.get(), .terms = {{shift, p.get()}}, .dot_with = p.get()})
              .values();
      EXPECT_NEAR(matrix.first_sweep(*p, shift).value() / whole.dot.real(), 1, tolerance);
      const Sums difference = matrix.second_sweep(
          *p, shift, {.result = image.get(), .terms = {{-1.0, image.get()}}, .norm2 = true});
      EXPECT_LE(std::sqrt(difference.values().norm2 / whole.norm2), tolerance);
    }
  }

  FermionOperator wilson =
      SolvePlan::make(test::context_of(GetParam()), {}, test::random_gauge(), {.kappa = 0.13})
          .levels[0];
  double tolerance = GetParam() == BackendChoice::cpu ? 1e-13 : 1e-6;
};

TEST_P(TwoSweeps, OfTheStaggeredSchurComplementEqualOneApplication) {
  SchurComplement schur(wilson.with({.kind = ActionKind::staggered, .mass = 0.1}));
  expect_curvature_and_image(schur);
  FunctionOperator unfused(schur.traits(),
                           [&](const Field& in, const Update& update, bool /*adjoint*/) {
                             return schur.apply(in, update);
                           });
  expect_curvature_and_image(unfused);
}

TEST_P(TwoSweeps, OfWilsonsNormalEquationsEqualOneApplication) {
  SchurComplement schur(wilson);
  NormalOperator normal(schur);
  expect_curvature_and_image(normal);
}

INSTANTIATE_TEST_SUITE_P(Backends, TwoSweeps, testing::ValuesIn(test::backend_choices()),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
