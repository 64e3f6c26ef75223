#include <gmock/gmock.h>

#include "fermion/quark_solver.h"
#include "solvers/multigrid/hierarchy.h"
#include "support/checks.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

const SolveOptions few_vectors{.method = Method::multigrid, .multigrid = {.vectors = 4}};

TEST(MultigridShape, SuitsAnyEvenLattice) {
  for (const auto& [lattice, coarsest] : {std::pair<Extents, Extents>({2, 2, 2, 2}, {2, 2, 2, 2}),
                                          {{6, 6, 6, 10}, {2, 2, 2, 2}},
                                          {{18, 18, 18, 36}, {4, 4, 4, 10}},
                                          {{32, 32, 32, 64}, {4, 4, 4, 8}}}) {
    const multigrid::Shape shape = multigrid::choose_shape(Geometry(lattice), {});
    EXPECT_EQ(shape.lattices.back().lattice(), coarsest) << to_string(lattice);
  }
}

// Aggregates of one, two and three sites, and a direction whose two steps lead to the same site.
TEST(Multigrid, HasTheGalerkinOperatorOnAggregatesOfUnequalSize) {
  const Geometry uneven({2, 4, 6, 10});
  Verification verification(test::host_context().backend(uneven), 1);
  verification.check_multigrid({test::random_gauge(uneven), sample_action(ActionKind::twisted)},
                               {});
  test::expect_all_passed(verification.checks());
}

TEST(Multigrid, SolvesForOtherMassesAndSeveralSourcesWithOneSetUp) {
  const Geometry geometry({4, 4, 4, 4});
  Quarks quarks{test::smooth_gauge(geometry), sample_action(ActionKind::twisted)};
  SolveOptions options = few_vectors;
  options.multigrid.levels = 3;
  SolvePlan plan = SolvePlan::make(test::host_context(), options, quarks.gauge, quarks.action);
  plan.most_sources = 2;
  QuarkSolver solver(plan, 2);
  const QuarkField b = test::noise(4, 1, 2, geometry);
  const SolveResult first = solver.solve(b, {}).result;

  quarks.action.kappa = 0.11;
  quarks.action.mu = -0.05;
  const Solution other = std::move(solver).for_mass(quarks.action).solve(b, {});
  ASSERT_TRUE(first.multigrid && other.result.multigrid);
  EXPECT_EQ(other.result.multigrid.value().seconds, first.multigrid.value().seconds);
  EXPECT_LE(other.result.iterations, first.iterations);
  EXPECT_LE(test::independent_residual(quarks, b, other.x), 1e-10);
}

// The smoother of the middle lattice works in place, where a site has many texels. As on a GPU,
// there is a rehearsal, and sources share the passes of the compute stage.
TEST(Multigrid, TakesTheSameStepsOnThreeLevelsInShaders) {
  const Geometry geometry({4, 4, 4, 4});
  const Quarks quarks{test::smooth_gauge(geometry), sample_action(ActionKind::wilson)};
  SolveOptions options = few_vectors;
  options.multigrid.levels = 3;
  const auto iterations_on = [&](Context& context) {
    SolvePlan plan = SolvePlan::make(context, options, quarks.gauge, quarks.action);
    plan.warm_up = true;
    plan.most_sources = context.stage() == gl::Stage::compute ? 2 : 1;
    const QuarkField b = test::noise(4, 1, plan.most_sources, geometry);
    const Solution solution = QuarkSolver(plan, b.sources()).solve(b, {});
    EXPECT_LE(test::independent_residual(quarks, b, solution.x), 1e-10) << context.name();
    return static_cast<double>(solution.result.iterations);
  };
  const double on_host = iterations_on(test::host_context());
  for (Context& context : test::shader_contexts()) EXPECT_NEAR(iterations_on(context), on_host, 2);
}

// The spectrum surrounds the origin, though no eigenvalue is near it.
TEST(Multigrid, IsQuickWellBeyondTheCriticalMass) {
  const Geometry geometry({4, 4, 4, 4});
  const Quarks quarks{test::smooth_gauge(geometry),
                      {.kind = ActionKind::twisted, .kappa = 0.18, .mu = 0.5}};
  const QuarkField b = test::noise(4, 1, 1, geometry);
  const auto expect_quick_on = [&](Context& context) {
    const SolvePlan plan = SolvePlan::make(context, few_vectors, quarks.gauge, quarks.action);
    const Solution solution = QuarkSolver(plan).solve(b, {.max_iterations = 30});
    EXPECT_LE(test::independent_residual(quarks, b, solution.x), 1e-10) << context.name();
  };
  expect_quick_on(test::host_context());
  for (Context& context : test::shader_contexts()) expect_quick_on(context);
}

// BiCGStab converges at once for a heavy quark, and would then leave only its rounding.
TEST(Multigrid, EndsARoundOfTheSetUpOnceItHasGainedThreeDigits) {
  const Geometry geometry({4, 4, 4, 4});
  Backend& host = test::host_context().backend(geometry);
  const FermionOperator dirac =
      FermionOperator::on(host, test::smooth_gauge(geometry), {.kappa = 0.1}, {});
  EvenOddOperator counted = dirac.rows();
  int applications = 0;
  counted.apply = [&, apply = counted.apply](const Stencil& stencil, const Update& update) {
    applications += stencil.form == Stencil::Form::solve ? 1 : 0;
    return apply(stencil, update);
  };
  multigrid::Hierarchy(counted, multigrid::choose_shape(geometry, {.vectors = 2}), 1)
      .set_up(counted);
  EXPECT_LT(applications, 100);
}

TEST(Multigrid, EndsPromptlyOnASingularOperator) {
  const Geometry geometry({4, 4, 4, 4});
  const SolvePlan plan =
      SolvePlan::make(test::host_context(), few_vectors, test::unit_gauge(geometry),
                      {.kappa = 0.125, .boundary = Boundary::periodic});
  const SolveResult result = QuarkSolver(plan).solve(test::noise(4, 1, 1, geometry), {}).result;
  EXPECT_THAT(result.failure(), testing::HasSubstr("singular"));
  EXPECT_LT(result.iterations, 500);
}

}  // namespace
}  // namespace wcg
