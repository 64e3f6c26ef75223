#include <gmock/gmock.h>

#include "fermion/overlap/overlap_solver.h"
#include "fermion/quark_solver.h"
#include "measure/spectrum.h"
#include "overlap/fields.h"
#include "solvers/rational/zolotarev.h"
#include "verify/verification.h"

namespace wcg::test {
namespace {

TEST(Zolotarev, ItsErrorIsTheLargestInTheRangeAndIsReachedWithBothSigns) {
  for (const double lower : {1e-10, 1e-4, 0.3}) {
    for (const int poles : {1, 2, 5, 12, 40}) {
      const Zolotarev approximation = Zolotarev::of_degree(poles, 3 * lower, 3);
      double least = 0;
      double most = 0;
      for (int i = 0; i <= 4000; ++i) {
        const double y = 3 * std::pow(lower, i / 4000.0);
        least = std::min(least, std::sqrt(y) * approximation(y) - 1);
        most = std::max(most, std::sqrt(y) * approximation(y) - 1);
      }
      const double slack = 1e-3 * approximation.error + 1e-14;
      EXPECT_NEAR(most, approximation.error, slack) << lower << ' ' << poles;
      EXPECT_NEAR(least, -approximation.error, slack) << lower << ' ' << poles;
    }
  }
}

// It tends to 4 exp(-2 n pi^2 / ln(16 upper / lower)).
TEST(Zolotarev, ItsErrorFallsAtTheKnownRate) {
  const double expected = 4 * std::exp(-2 * 12 * std::pow(std::numbers::pi, 2) / std::log(16e6));
  EXPECT_NEAR(Zolotarev::of_degree(12, 1e-6, 1).error / expected, 1, 1e-3);
}

class Overlap : public testing::Test {
 protected:
  Problem problem{smooth_gauge(tiny_lattice), overlap_action(0.1)};
  std::shared_ptr<OverlapKernel> kernel = std::make_shared<OverlapKernel>(problem.plan);
  QuarkSolver solver{problem.plan};
  QuarkField b = noise(4, 1, 1, tiny_lattice);
};

TEST_F(Overlap, TheSignFunctionKeepsEachToleranceWithLessWorkForLooserOnes) {
  SignFunction& sign = kernel->sign(problem.plan.precise);
  Backend& host = problem.plan.host.backend();
  const auto v = on_backend(host, b);
  const auto image = sign.space().make();
  sign.apply(*v, *image, 0);
  const QuarkField exact = QuarkField::of(*image);
  Index longer = 1000;
  for (const double tolerance : {1e-11, 1e-7, 1e-3}) {
    const Index before = sign.work().iterations;
    sign.apply(*v, *image, tolerance);
    EXPECT_LT(relative_difference(QuarkField::of(*image), exact), tolerance);
    EXPECT_LT(sign.work().iterations - before,
              std::exchange(longer, sign.work().iterations - before));
  }
}

TEST_F(Overlap, ARangeThatMissesEigenvaluesIsAnError) {
  Backend& host = problem.plan.host.backend();
  const SignRange whole = kernel->whole_range();
  const auto v = on_backend(host, b);
  for (const SignRange& range :
       {SignRange{8 * whole.lower, whole.upper}, SignRange{whole.lower, whole.upper / 2}}) {
    SignFunction sign(problem.plan.host.kernel(), range);
    EXPECT_THROW(sign.apply(*v, *v, 1e-12), NumericalError);
  }
}

TEST_F(Overlap, APointSourceTakesHalfTheWorkOfNoise) {
  const SolveResult point = solver.solve(make_source({}, tiny_lattice, 4), {}).result;
  const SolveResult general = solver.solve(b, {}).result;
  EXPECT_TRUE(point.converged());
  EXPECT_TRUE(general.converged());
  EXPECT_LT(point.iterations, 0.6 * static_cast<double>(general.iterations));
}

TEST_F(Overlap, SourcesOfAnySizeAreSolved) {
  const Solution plain = solver.solve(b, {});
  for (const double size : {1e-200, 1e200}) {
    const Solution solution = solver.solve(scaled(b, size, size), {});
    EXPECT_TRUE(solution.result.converged());
    EXPECT_LT(relative_difference(scaled(solution.x, 1 / size, 1 / size), plain.x), 1e-9);
  }
  EXPECT_EQ(solver.solve(scaled(b, 0, 0), {}).x.norm(), 0);
  EXPECT_EQ(solver.solve(scaled(b, NAN, 1), {}).result.ending, Ending::not_finite);
}

TEST_F(Overlap, AGoalOutOfReachIsReported) {
  const SolveResult cut_short = solver.solve(b, {.max_iterations = 5}).result;
  EXPECT_EQ(cut_short.ending, Ending::iteration_limit);
  EXPECT_EQ(cut_short.iterations, 5);
  EXPECT_EQ(solver.solve(b, {.tolerance = 1e-17}).result.ending, Ending::stalled);
}

TEST(OverlapKernel, OneWithAZeroEigenvalueIsAnError) {
  Action action = overlap_action(0, 1e-9);
  action.boundary = Boundary::periodic;
  const Problem singular(unit_gauge(tiny_lattice), action);
  EXPECT_THAT([&] { OverlapKernel{singular.plan}; },
              testing::ThrowsMessage<NumericalError>(testing::HasSubstr("too near zero")));
}

// Constant vectors have the eigenvalues +-rho.
TEST(OverlapKernel, ModesNearZeroCostNoDigits) {
  Action action = overlap_action(0, 4e-6);
  action.boundary = Boundary::periodic;
  const Geometry geometry({2, 2, 2, 4});
  const Problem problem(unit_gauge(geometry), action, {.context = test::on_cpu, .deflate = 13});
  OverlapKernel kernel(problem.plan);
  const auto v = on_backend(problem.plan.host.backend(), noise(4, 1, 1, geometry));
  EXPECT_LT(sign_squared_error(kernel.sign(problem.plan.precise), *v, 0), 1e-13);
  const Spectrum found = kernel_spectrum(problem.plan, 12);
  for (int n = 0; n < 12; ++n) {
    EXPECT_NEAR(std::abs(found.eigenvalues[n]), action.rho, 1e-14);
    EXPECT_LT(found.residuals[n], 1e-12);
  }
}

Complex total(const QuarkField& field) {
  Complex sum;
  for (const Parity parity : both_parities) {
    for (const Complex value : field.half(parity).values()) sum += value;
  }
  return sum;
}

// Constant vectors have the eigenvalue `mass`, whose square single precision cannot tell from zero.
TEST(OverlapSolver, RaisesThePrecisionWhereTheInnerOneCannotConverge) {
  Action action = overlap_action(1e-5);
  action.boundary = Boundary::periodic;
  const Problem light(unit_gauge(tiny_lattice), action, {.context = {BackendChoice::compute}});
  ASSERT_EQ(light.plan.levels[0].storage().precision, Precision::single);
  const QuarkField b = noise(4, 1, 1, tiny_lattice);
  const Solution solution = QuarkSolver(light.plan).solve(b, {1e-8});
  EXPECT_TRUE(solution.result.converged());
  EXPECT_EQ(solution.result.storage.precision, Precision::double_);
  EXPECT_LT(std::abs(action.mass * total(solution.x) / total(b) - 1.0), 1e-6);
}

TEST(OverlapSolver, AMasslessQuarkWithZeroModesDoesNotConverge) {
  Action action = overlap_action(0);
  action.boundary = Boundary::periodic;
  const Geometry geometry({2, 2, 2, 4});
  const Problem singular(unit_gauge(geometry), action);
  QuarkSolver solver(singular.plan);
  EXPECT_EQ(solver.solve(noise(4, 1, 1, geometry), {}).result.ending, Ending::stalled);
}

}  // namespace
}  // namespace wcg::test
