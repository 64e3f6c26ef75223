#include "measure/spectrum.h"

#include <gmock/gmock.h>

#include "cpu/backend.h"
#include "fermion/low_modes.h"
#include "fermion/quark_solver.h"
#include "overlap/fields.h"
#include "solvers/eigen/refinement.h"
#include "verify/verification.h"

namespace wcg::test {
namespace {

void expect_spectrum(const Spectrum& found, const std::vector<double>& expected) {
  cpu::Backend host(found.vectors.geometry());
  VectorSpace space(host, FieldType::vectors(found.vectors.spins(), Subset::whole));
  Vectors vectors;
  for (int n = 0; n < found.vectors.sources(); ++n) {
    EXPECT_NEAR(std::abs(found.eigenvalues[n]), expected[n], 1e-11) << n;
    EXPECT_LT(found.residuals[n], 1e-10) << n;
    vectors.push_back(on_backend(host, found.vectors.slice(n)));
    std::vector<Complex> products = space.dots(list_of(vectors), *vectors.back());
    products.back() -= 1;
    for (const Complex error : products) EXPECT_LT(std::abs(error), 1e-9) << n;
  }
}

double free_wilson_value(double kappa, double cosines, double sines2) {
  return std::pow(1 - 2 * kappa * cosines, 2) + 4 * kappa * kappa * sines2;
}

TEST(Spectrum, FreeWilsonQuarksHaveTheirMultiplicity) {
  const Problem free(unit_gauge(tiny_lattice), {.kappa = 0.12});
  const auto expected = free_spectrum(tiny_lattice, 12, [](double cosines, double sines2) {
    return free_wilson_value(0.12, cosines, sines2);
  });
  ASSERT_GT(expected[24], 1.5 * expected[23]);
  expect_spectrum(normal_spectrum(free.plan, 27, 1e-10), expected);
}

TEST(Spectrum, FreeStaggeredQuarksDoWhereAllEigenvaluesAreEqual) {
  const Geometry geometry({2, 2, 2, 4});
  const Problem free(unit_gauge(geometry), {.kind = ActionKind::staggered, .mass = 0.1});
  expect_spectrum(normal_spectrum(free.plan, 9, 1e-10),
                  free_spectrum(geometry, 3, [](double, double sines2) { return 0.01 + sines2; }));
}

TEST(Spectrum, ShadersFindTheStaggeredPairsThatTheHostFinds) {
  const Action action{.kind = ActionKind::staggered, .mass = 0.05};
  const Problem on_host(smooth_gauge(tiny_lattice), action);
  const auto expected = normal_spectrum(on_host.plan, 4, 1e-10).eigenvalues;
  EXPECT_NEAR(expected[0], expected[1], 1e-12);
  EXPECT_NEAR(expected[2], expected[3], 1e-12);
  EXPECT_GT(expected[2], expected[1] + 1e-4);
  for (const SolveOptions& options :
       {SolveOptions{.context = test::on_fragment}, SolveOptions{.context = test::on_compute}}) {
    const Problem problem(on_host.gauge, action, options);
    expect_spectrum(normal_spectrum(problem.plan, 3, 1e-10), expected);
  }
}

TEST(Spectrum, ModesThatCannotBeRefinedAreFoundAgain) {
  const Problem right(smooth_gauge(tiny_lattice), {.kappa = 0.15});
  const Problem wrong(random_gauge(tiny_lattice), right.plan.action());
  WholeNormal rough(wrong.plan.precise);
  WholeNormal precise(right.plan.precise);
  EXPECT_THAT(
      refined_modes(rough.problem(), precise.problem(), {3}).values,
      testing::Pointwise(testing::DoubleNear(1e-12), lowest_modes(precise.problem(), {3}).values));
  EXPECT_THROW(lowest_modes(precise.problem(), {.count = 3, .most_restarts = 0}), NumericalError);
}

TEST(Spectrum, TheFreeKernelHasEigenvectorsThoughBothSignsShareEachModulus) {
  const Problem free(unit_gauge(tiny_lattice), overlap_action(0));
  const auto expected = free_spectrum(tiny_lattice, 12, [](double cosines, double sines2) {
    return std::sqrt(std::pow(4 - usual_rho - cosines, 2) + sines2);
  });
  const Spectrum found = kernel_spectrum(free.plan, 5);
  expect_spectrum(found, expected);
  EXPECT_NEAR(found.kernel_range.value()[1], expected.back(), 1e-10);
}

TEST(Spectrum, FreeOverlapQuarksMatchTheirFormula) {
  const Problem free(unit_gauge(tiny_lattice), overlap_action(0.2));
  const Spectrum found = normal_spectrum(free.plan, 5, 1e-10);
  expect_spectrum(found, free_spectrum(tiny_lattice, 12, [](double cosines, double sines2) {
                    const double mass_term = 4 - usual_rho - cosines;
                    const double real_part = mass_term / std::sqrt(mass_term * mass_term + sines2);
                    return 1.5 * 1.5 + 1.3 * 1.3 + 2 * 1.5 * 1.3 * real_part;
                  }));
  EXPECT_EQ(found.zero_modes.value().positive + found.zero_modes.value().negative, 0);
}

TEST(Spectrum, ZeroModesAreToldFromOthersWhereAllEigenvaluesAreClose) {
  for (const Action& action : {overlap_action(0, 1e-6), overlap_action(2 * usual_rho - 1e-11)}) {
    const Problem free(unit_gauge(Geometry({2, 2, 2, 4})), action);
    const ZeroModes zeros = normal_spectrum(free.plan, 1, 1e-10).zero_modes.value();
    EXPECT_EQ(zeros.positive + zeros.negative, 0) << action.rho;
  }
}

TEST(Spectrum, TheIndexIsTheChargeOfAConstantFlux) {
  const Geometry geometry({4, 4, 4, 4});
  const SolveOptions no_modes{.context = test::on_cpu, .deflate = 0};
  const Problem two(flux_gauge(geometry, {1, -1, 0}, {1, -1, 0}), overlap_action(0), no_modes);
  const Spectrum found = normal_spectrum(two.plan, 3, 1e-7);
  EXPECT_EQ(found.zero_modes.value().index(), 2);
  EXPECT_LT(std::abs(found.eigenvalues[1]), 1e-8);
  EXPECT_GT(found.eigenvalues[2], 0.1);

  // The third colour, with flux in one plane only, adds a zero mode of each chirality.
  const Problem one(flux_gauge(geometry, {1, -1, 0}, {-1, 0, 1}), overlap_action(0.1), no_modes);
  const ZeroModes zeros = normal_spectrum(one.plan, 1, 1e-7).zero_modes.value();
  EXPECT_EQ(zeros.index(), -1);
  EXPECT_EQ(zeros.positive + zeros.negative, 3);
}

TEST(Spectrum, RefusesMoreModesThanALatticeHasRoomFor) {
  const Problem small(unit_gauge(Geometry({2, 2, 2, 2})),
                      {.kind = ActionKind::staggered, .mass = 1});
  EXPECT_THROW(normal_spectrum(small.plan, 13, 1e-10), InputError);
}

TEST(Deflation, SavesIterationsAndKeepsTheSolution) {
  const auto expect_saving = [](const Action& action, SolveOptions options) {
    SCOPED_TRACE(to_string(action) + " on " + name(options.context.backend));
    const QuarkField b = noise(action.spins(), 1, 1, tiny_lattice);
    const Problem plain(smooth_gauge(tiny_lattice), action, options);
    options.deflate = 6 * action.spins();
    const Problem deflated(plain.gauge, action, options);
    const Solution slow = QuarkSolver(plain.plan).solve(b, {});
    const Solution fast = QuarkSolver(deflated.plan).solve(b, {});
    EXPECT_TRUE(fast.result.converged());
    EXPECT_EQ(fast.result.storage, slow.result.storage);
    EXPECT_LT(fast.result.iterations, 0.8 * static_cast<double>(slow.result.iterations));
    EXPECT_LT(relative_difference(fast.x, slow.x), 1e-8);
  };
  const Action staggered{.kind = ActionKind::staggered, .mass = 0.01};
  expect_saving({.kappa = 0.2}, {.context = test::on_cpu});
  expect_saving(staggered, {.context = test::on_cpu});
  expect_saving(staggered, {.context = test::on_fragment, .precision = Precision::half});
}

}  // namespace
}  // namespace wcg::test
