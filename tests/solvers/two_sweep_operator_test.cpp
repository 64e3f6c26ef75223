#include <gmock/gmock.h>

#include "api/engine.h"
#include "cpu/prepare.h"
#include "solvers/normal_operator.h"
#include "solvers/schur_complement.h"
#include "support/problems.h"

namespace wcg {
namespace {

class TwoSweeps : public testing::TestWithParam<BackendChoice> {
 protected:
  void expect_curvature_and_image(TwoSweepOperator& matrix, int spins) {
    const FieldShape shape{.spins = spins, .precision = precision};
    const auto p = backend.make_field(shape);
    const auto image = backend.make_field(shape);
    backend.upload(test::noise(spins).half(Parity::even), *p);
    for (const double shift : {0.0, 0.3}) {
      const auto whole = backend.values(matrix.apply(
          *p, {.result = image.get(), .terms = {{shift, p.get()}}, .dot_with = p.get()}));

      const Curvature curvature = matrix.first_sweep(*p, shift);
      EXPECT_NEAR(curvature.weight * backend.values(curvature.sums).norm2 / whole.dot.real(), 1,
                  tolerance);
      const Sums difference = matrix.second_sweep(
          *p,
          {.result = image.get(), .terms = {{shift, p.get()}, {-1.0, image.get()}}, .norm2 = true});
      EXPECT_LE(std::sqrt(backend.values(difference).norm2 / whole.norm2), tolerance);
    }
  }

  DiracData wilson = cpu::prepare(test::random_gauge(), {.kappa = 0.13});
  Engine engine{{.backend = GetParam()}, test::small_lattice, {wilson.action}};
  Backend& backend = engine.backend();
  Precision precision = engine.plan(wilson).inner[0].storage.precision;
  double tolerance = precision == Precision::double_ ? 1e-13 : 1e-6;
};

TEST_P(TwoSweeps, OfTheStaggeredSchurComplementEqualOneApplication) {
  const DiracData data =
      cpu::prepare(test::random_gauge(), {.kind = ActionKind::staggered, .mass = 0.1});
  SchurComplement schur(backend, data, {precision, 18}, 1);
  expect_curvature_and_image(schur, 1);
}

TEST_P(TwoSweeps, OfWilsonsNormalEquationsEqualOneApplication) {
  SchurComplement schur(backend, wilson, {precision, 18}, 1);
  NormalOperator normal(backend, schur, {.precision = precision});
  expect_curvature_and_image(normal, 4);
}

INSTANTIATE_TEST_SUITE_P(Backends, TwoSweeps,
                         testing::Values(BackendChoice::cpu, BackendChoice::fragment,
                                         BackendChoice::compute),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
