#include <gmock/gmock.h>

#include "cpu/backend.h"
#include "fermion/propagator.h"
#include "fermion/quark_solver.h"
#include "fermion/solve_plan.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"
#include "verify/verification.h"

namespace wcg {
namespace {

using test::independent_residual;

struct Setting {
  const char* name;
  SolveOptions options;
};

class Solving : public testing::TestWithParam<Setting> {
 protected:
  SolvePlan plan_for(const Quarks& data) {
    return SolvePlan::make(context, GetParam().options, data.gauge, data.action);
  }
  QuarkSolver make_solver(const Quarks& data, int sources = 1) {
    SolvePlan plan = plan_for(data);
    plan.most_sources = sources;
    return QuarkSolver(plan, sources);
  }

  Quarks wilson = Quarks{test::random_gauge(), {.kappa = 0.13}};
  Context& context = test::context_of(GetParam().options.context.backend);
};

TEST_P(Solving, ReportsTheTrueResidualOfTheFullSystem) {
  const QuarkField b = test::noise(4);
  for (const double tolerance : {1e-3, 1e-10, 1e-14}) {
    const Solution solution = make_solver(wilson).solve(b, {tolerance});
    EXPECT_TRUE(solution.result.converged());
    EXPECT_LE(solution.result.true_residual, tolerance);
    EXPECT_NEAR(independent_residual(wilson, b, solution.x), solution.result.true_residual, 1e-15);
  }
}

TEST_P(Solving, AZeroSourceGivesZero) {
  const Solution solution = make_solver(wilson).solve(QuarkField(test::small_lattice, 4), {});
  EXPECT_TRUE(solution.result.converged());
  EXPECT_EQ(solution.x.norm(), 0);
  EXPECT_EQ(solution.result.true_residual, 0);
}

TEST_P(Solving, ASourceOnOneParitySolves) {
  QuarkSolver solver = make_solver(wilson);
  for (const double even : {0.0, 1.0}) {
    const QuarkField b = test::scaled(test::noise(4), even, 1 - even);
    EXPECT_LE(independent_residual(wilson, b, solver.solve(b, {}).x), 1e-10);
  }
}

TEST_P(Solving, TheScaleOfTheSourceDoesNotMatter) {
  QuarkSolver solver = make_solver(wilson);
  const Solution plain = solver.solve(test::noise(4), {});
  for (const double scale : {1e30, 1e-30, 1e200, 1e-200}) {
    const Solution solution = solver.solve(test::scaled(test::noise(4), scale, scale), {});
    EXPECT_TRUE(solution.result.converged());
    EXPECT_LE(std::abs(solution.result.iterations - plain.result.iterations), 1);
    EXPECT_LT(relative_difference(test::scaled(solution.x, 1 / scale, 1 / scale), plain.x), 1e-9);
  }
}

TEST_P(Solving, NoSolveLeavesATraceInTheNext) {
  QuarkSolver solver = make_solver(wilson);
  const QuarkField first = solver.solve(test::noise(4, 1), {}).x;
  solver.solve(test::noise(4, 2), {1e-20});
  EXPECT_TRUE(test::same_bits(solver.solve(test::noise(4, 1), {}).x, first));
  EXPECT_TRUE(test::same_bits(make_solver(wilson).solve(test::noise(4, 1), {}).x, first));
}

TEST_P(Solving, StopsAtTheIterationLimit) {
  const QuarkField b = test::noise(4);
  const Solution solution = make_solver(wilson).solve(b, {1e-10, 7});
  EXPECT_EQ(solution.result.ending, Ending::iteration_limit);
  EXPECT_EQ(solution.result.iterations, 7);
  EXPECT_LT(solution.result.true_residual, 0.01);
  EXPECT_NEAR(independent_residual(wilson, b, solution.x), solution.result.true_residual, 1e-15);
}

TEST_P(Solving, AnImpossibleToleranceStallsPromptlyAtRounding) {
  const SolveResult result = make_solver(wilson).solve(test::noise(4), {1e-20}).result;
  EXPECT_EQ(result.ending, Ending::stalled);
  EXPECT_LT(result.iterations, 150);
  EXPECT_LT(result.true_residual, 1e-15);
}

TEST_P(Solving, AToleranceJustAboveRoundingIsMetPromptly) {
  const Quarks light = Quarks{test::smooth_gauge(), {.kind = ActionKind::staggered, .mass = 0.02}};
  QuarkSolver solver = make_solver(light);
  const SolveResult best = solver.solve(test::noise(1), {1e-20}).result;
  for (const double margin : {1.3, 1.6, 2.0}) {
    const Goal goal{margin * best.true_residual, best.iterations};
    EXPECT_TRUE(solver.solve(test::noise(1), goal).result.converged()) << margin;
  }
}

TEST(SolveFailure, BlamesRoundingOnlyForATinyResidual) {
  for (const Ending ending : {Ending::stalled, Ending::diverged}) {
    SolveResult result;
    result.ending = ending;
    result.true_residual = 1.4e-13;
    EXPECT_THAT(result.failure(), testing::HasSubstr("raise `tol`"));
    result.true_residual = 1e-3;
    EXPECT_THAT(result.failure(), testing::HasSubstr("singular"));
  }
}

TEST_P(Solving, ASingularOperatorEndsPromptlyAfterRaisingThePrecision) {
  const Quarks singular =
      Quarks{test::unit_gauge(), {.kappa = 0.125, .boundary = Boundary::periodic}};
  const SolveResult result = make_solver(singular).solve(test::noise(4), {}).result;
  EXPECT_THAT(result.failure(), testing::HasSubstr("singular"));
  EXPECT_EQ(result.storage.precision, Precision::double_);
  EXPECT_LT(result.iterations, 1000);
  EXPECT_LE(result.true_residual, 1);
}

TEST_P(Solving, RaisesThePrecisionWhereTheInnerOneCannotConverge) {
  // The lowest singular value is 2e-8, which single precision cannot tell from zero.
  const Quarks nearly_singular =
      Quarks{test::unit_gauge(), {.kappa = 0.125 * (1 - 1e-8), .boundary = Boundary::periodic}};
  const SolveResult result = make_solver(nearly_singular).solve(test::noise(4), {1e-7}).result;
  EXPECT_TRUE(result.converged()) << result.failure();
  EXPECT_EQ(result.storage.precision, Precision::double_);
}

TEST_P(Solving, ANaNInTheSourceOrTheLinksIsReported) {
  QuarkField b = test::noise(4);
  b.half(Parity::odd).values()[5] = std::nan("");
  EXPECT_EQ(make_solver(wilson).solve(b, {}).result.ending, Ending::not_finite);

  auto gauge = std::make_shared<GaugeField>(*wilson.gauge);
  gauge->link(9, 2)[4] = std::nan("");
  const SolveResult result =
      make_solver(Quarks{gauge, wilson.action}).solve(test::noise(4), {}).result;
  EXPECT_EQ(result.ending, Ending::not_finite);
  EXPECT_LT(result.iterations, 10);
}

TEST_P(Solving, MixedPrecisionCostsAtMostATenthMoreIterations) {
  cpu::Backend host(test::small_lattice);
  for (const Action& action :
       {Action{.kappa = 0.14}, Action{.kind = ActionKind::staggered, .mass = 0.02}}) {
    const Quarks data = Quarks{test::smooth_gauge(), action};
    const QuarkField b = test::noise(action.spins());
    const SolveResult pure = QuarkSolver(SolvePlan::only(data.on(host))).solve(b, {}).result;
    SolvePlan plan = plan_for(data);
    plan.method = Method::cg;
    const SolveResult mixed = QuarkSolver(plan).solve(b, {}).result;
    EXPECT_TRUE(mixed.converged());
    EXPECT_GT(pure.iterations, 80) << "too easy a problem to tell";
    EXPECT_LE(10 * mixed.iterations, 11 * pure.iterations) << to_string(action);
  }
}

TEST_P(Solving, BiCgStabIsQuickerAndFallsBackToCg) {
  const auto solve = [&](const Quarks& data, Method method) {
    SolvePlan plan = plan_for(data);
    plan.method = method;
    return QuarkSolver(plan).solve(test::noise(4), {}).result;
  };
  const SolveResult quick = solve(wilson, Method::bicgstab);
  EXPECT_TRUE(quick.converged());
  EXPECT_EQ(quick.method, Method::bicgstab);
  EXPECT_LT(2 * quick.iterations, solve(wilson, Method::cg).iterations);

  // Beyond the critical kappa the spectrum surrounds the origin.
  const SolveResult rescued =
      solve(Quarks{test::smooth_gauge(), {.kappa = 0.25}}, Method::bicgstab);
  EXPECT_TRUE(rescued.converged());
  EXPECT_EQ(rescued.method, Method::cg);
}

TEST_P(Solving, BiCgStabCopesWithAHeavyTwistedMass) {
  const Quarks data =
      Quarks{test::smooth_gauge(), {.kind = ActionKind::twisted, .kappa = 0.15, .mu = 2}};
  SolvePlan plan = plan_for(data);
  plan.method = Method::bicgstab;
  EXPECT_TRUE(QuarkSolver(plan).solve(test::noise(4), {1e-10, 60}).result.converged());
}

TEST_P(Solving, SeveralSourcesAtOnceEachMeetTheTolerance) {
  const QuarkField b = test::noise(4, 1, 4);
  QuarkSolver solver = make_solver(wilson, 2);
  ASSERT_EQ(solver.sources(), 2);
  const Propagator propagator = solve_propagator(solver, b, {}, Accuracy::overall);
  for (int n = 0; n < b.sources(); ++n) {
    EXPECT_LE(independent_residual(wilson, b.slice(n), propagator.x.slice(n)), 1e-10);
  }
}

TEST_P(Solving, KeepsLinksInSinglePrecisionOnlyWhereThatIsExact) {
  const Quarks data = with_single_links(wilson);
  const auto has_single_links = [](const SolvePlan& plan) {
    return plan.precise.storage().single_links || plan.levels[0].storage().single_links;
  };
  EXPECT_EQ(has_single_links(plan_for(data)), context.has_doubles() || !context.device());
  EXPECT_LE(make_solver(data).solve(test::noise(4), {1e-14}).result.true_residual, 1e-14);

  auto finer = std::make_shared<GaugeField>(*data.gauge);
  finer->links().back()[8] += 1e-12;
  EXPECT_FALSE(has_single_links(plan_for({finer, data.action})));
}

TEST(HostSolver, GivesTheSameBitsFromACopyOfTheLinksInSinglePrecision) {
  const Quarks data = with_single_links({test::random_gauge(), {.kappa = 0.13}});
  const SolvePlan plan =
      SolvePlan::make(test::host_context(), {.method = Method::cg}, data.gauge, data.action);
  ASSERT_TRUE(plan.levels[0].storage().single_links);
  EXPECT_TRUE(test::same_bits(QuarkSolver(SolvePlan::only(plan.host)).solve(test::noise(4), {}).x,
                              QuarkSolver(plan).solve(test::noise(4), {}).x));
}

std::vector<Setting> settings() {
  std::vector<Setting> all{{"cpu", {test::on_cpu}},
                           {"fragment", {test::on_fragment}},
                           {"compute_half", {test::on_compute, Precision::half}}};
  all.resize(test::backend_choices().size());
  return all;
}

INSTANTIATE_TEST_SUITE_P(Backends, Solving, testing::ValuesIn(settings()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace wcg
