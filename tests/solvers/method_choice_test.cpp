#include "fermion/method_choice.h"

#include <gmock/gmock.h>

#include "cpu/backend.h"
#include "fermion/even_odd_solver.h"
#include "fermion/quark_solver.h"
#include "fermion/several_quarks.h"
#include "fermion/shared_multigrid.h"
#include "solvers/conjugate_gradient.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

class MethodChoice : public testing::Test {
 protected:
  /// With multigrid at hand, although the lattice is too small for it to pay.
  SolvePlan plan_for(const Action& action, std::optional<Method> method = {}) const {
    SolvePlan plan = SolvePlan::make(test::host_context(), {.method = method}, gauge, action);
    plan.multigrid =
        std::make_shared<SharedMultigrid>(multigrid::choose_shape(gauge->geometry(), {}));
    return plan;
  }
  Solution solve(const Action& action, double like_solves = 1) const {
    Solution solution = QuarkSolver(plan_for(action)).solve(b, {.like_solves = like_solves});
    EXPECT_LE(test::independent_residual({gauge, action}, b, solution.x), 1e-10);
    return solution;
  }

  // Long enough for a light quark to take hundreds of steps.
  Geometry geometry{{2, 2, 2, 192}};
  std::shared_ptr<const GaugeField> gauge = test::unit_gauge(geometry);
  QuarkField b = test::noise(4, 1, 1, geometry);
  Action light{.kind = ActionKind::twisted, .kappa = 0.125, .mu = 0.001};
  Goal first_of_many{.max_iterations = 80, .like_solves = 1000};
};

TEST_F(MethodChoice, FollowsTheMassAndTheSolvesToCome) {
  EXPECT_EQ(solve({.kappa = 0.05}, 1000).result.method, Method::cg);
  EXPECT_EQ(solve({.kappa = 0.11}, 1000).result.method, Method::bicgstab);
  EXPECT_EQ(solve(light).result.method, Method::cg);
  EXPECT_TRUE(QuarkSolver(plan_for(light)).solve(b, first_of_many).result.multigrid);
}

// Aggregates of four sites make its steps dear, and a twisted mass makes them many.
TEST_F(MethodChoice, LeavesAMultigridThatIsFarSlowerThanCg) {
  const SolveResult alone = solve(light).result;
  const SolveResult result = solve(light, 1000).result;
  EXPECT_TRUE(result.multigrid);
  EXPECT_EQ(result.method, Method::cg);
  const SolveResult kept = QuarkSolver(plan_for(light, Method::multigrid)).solve(b, {}).result;
  EXPECT_GT(kept.flops, 4 * alone.flops);
  EXPECT_LT(result.flops, kept.flops / 2);
}

TEST_F(MethodChoice, StartsALaterSourceWithTheMethodThatTheLastEndedWith) {
  const Action quark{.kappa = 0.11};
  SeveralQuarks quarks(test::host_context(), {}, gauge, {quark});
  const auto steps_of_cg = [&] {
    return quarks.solve(quark, b, {}).result.iterations_by_method[static_cast<int>(Method::cg)];
  };
  EXPECT_GT(steps_of_cg(), 0);
  EXPECT_EQ(steps_of_cg(), 0);
}

TEST_F(MethodChoice, LetsCgChallengeASourceThatStartsWithMultigrid) {
  const Goal later{.last_method = Method::multigrid};
  const SolveResult result = QuarkSolver(plan_for(light)).solve(b, later).result;
  EXPECT_TRUE(result.multigrid);
  EXPECT_EQ(result.method, Method::cg);
}

TEST(TrialOfCg, WeighsOnlyTheWorkThatIsLeft) {
  const auto trial = [](double taken, double left) {
    return trial_for_cg({.steps_taken = taken, .steps_left = left, .flops_per_step = 10}, {}, 1);
  };
  EXPECT_FALSE(trial(1000, 50));
  EXPECT_EQ(trial(1000, 400), 1000);
  EXPECT_FALSE(has_lost_trial({900, 1e6, 1}, 1000));
  EXPECT_FALSE(has_lost_trial({1100, 20, 1}, 1000));
  EXPECT_TRUE(has_lost_trial({1100, 5000, 1}, 1000));
}

TEST_F(MethodChoice, LearnsNothingFromASourceOfZero) {
  const Action quark{.kappa = 0.11};
  QuarkField between_zeros(geometry, b.spins(), 3);
  between_zeros.assign(1, b);
  SeveralQuarks quarks(test::host_context(), {}, gauge, {quark});
  EXPECT_EQ(quarks.solve(quark, QuarkField(geometry, b.spins(), 1), {}).result.iterations, 0);
  EXPECT_EQ(quarks.solve(quark, b, {}).result.method, Method::bicgstab);

  QuarkSolver one_by_one(plan_for(quark));
  EXPECT_EQ(solve_propagator(one_by_one, between_zeros, {}, Accuracy::overall).result.method,
            Method::bicgstab);
}

TEST_F(MethodChoice, RepeatsItself) {
  QuarkSolver solver(plan_for(light));
  const QuarkField first = solver.solve(b, first_of_many).x;
  EXPECT_TRUE(test::same_bits(solver.solve(b, first_of_many).x, first));
}

/// Has room for all but multigrid's fields.
class CrampedBackend final : public cpu::Backend {
 public:
  using cpu::Backend::Backend;

  std::unique_ptr<wcg::Backend> for_wide_fields(const Geometry& /*geometry*/,
                                                int /*width*/) const override {
    require_host_bytes(1e18, "this work");
    return nullptr;
  }
};

TEST_F(MethodChoice, DoesWithoutMultigridThatDoesNotFitUnlessItWasAskedFor) {
  CrampedBackend cramped(geometry);
  SolvePlan plan = plan_for(light);
  plan.precise = plan.host.in(cramped, {});
  plan.levels = {plan.precise};
  const SolveResult result = QuarkSolver(plan).solve(b, {.like_solves = 1000}).result;
  EXPECT_TRUE(result.converged());
  EXPECT_EQ(result.method, Method::cg);
  EXPECT_TRUE(QuarkSolver(plan).solve(b, {.last_method = Method::multigrid}).result.converged());

  plan.method = Method::multigrid;
  EXPECT_THAT([&] { QuarkSolver(plan).solve(b, {}); },
              testing::ThrowsMessage<ResourceError>(testing::ContainsRegex("multigrid.* bytes")));
}

class ImpatientCg final : public ConjugateGradient {
 public:
  using ConjugateGradient::ConjugateGradient;
  Index patience() const override { return 2; }
};

TEST_F(MethodChoice, KeepsTheKrylovSpaceOfCgThroughAPlateau) {
  const SolvePlan plan = plan_for(light, Method::cg);
  const SolveResult patient = QuarkSolver(plan).solve(b, {}).result;

  SchurComplement schur(plan.levels[0]);
  const EvenOddSystem system(plan, 1);
  ImpatientCg cg(schur);
  ReliableSolver solver(system, {{{}, {}, [&]() -> Krylov& { return cg; }}});
  Halves source(plan.host.backend(), b.type());
  Halves x(plan.host.backend(), b.type());
  copy(b, source);
  const SolveResult result = solver.solve(source, x, {});
  EXPECT_TRUE(result.converged());
  EXPECT_GT(result.corrections, patient.corrections) << "it met no plateau";
  EXPECT_LE(10 * result.iterations, 11 * patient.iterations);
}

}  // namespace
}  // namespace wcg
