// Boundary phases, anisotropy, the Naik epsilon and smeared links, in every operator and place.

#include "fermion/propagator.h"
#include "gauge/smearing.h"
#include "support/checks.h"
#include "support/contexts.h"
#include "support/problems.h"

namespace wcg {
namespace {

constexpr std::array<double, 3> sample_theta{0.3, -0.5, 1};
const Action anisotropic_clover{.kind = ActionKind::clover,
                                .kappa = 0.15,
                                .csw = 1.3,
                                .theta = sample_theta,
                                .xi0 = 2.5,
                                .nu = 3,
                                .csw_t = 0.7};
const Action heavy_hisq{
    .kind = ActionKind::hisq, .mass = 0.8, .theta = sample_theta, .naik_epsilon = -0.3};

TEST(ActionParameters, KeepTheSymmetriesAndShiftPlaneWaves) {
  for (Context& context : test::all_contexts().first(test::cpu_cases_only ? 1 : 2)) {
    Backend& backend = context.backend(test::small_lattice);
    Verification verification(backend, 1);
    for (const Action& action : {anisotropic_clover, heavy_hisq}) {
      verification.check_symmetries({test::random_gauge(), action},
                                    {backend.nearest_to(Precision::single)});
      if (context.device())
        verification.check_operator({test::random_gauge(), action}, {Precision::half});
    }
    test::expect_all_passed(verification.checks());
  }
}

// A field that varies only along x has a field strength only in the planes with x.
TEST(ActionParameters, GiveEachPlaneOfTheCloverTermItsOwnCoefficient) {
  Backend& host = test::host_context().backend(test::small_lattice);
  const QuarkField x = test::noise(4);
  for (const auto& [mu, csw] : {std::pair(1, 1.3 / 2.5), {time_direction, 0.7}}) {
    auto gauge = std::make_shared<GaugeField>(*test::unit_gauge());
    for (Index index = 0; index < test::small_lattice.volume(); ++index)
      gauge->link(index, mu) = test::random_gauge(Geometry({2, 2, 2, 2}))->link(index % 4, 0);
    const Action split{
        .kind = ActionKind::clover, .kappa = 0.15, .csw = 1.3, .xi0 = 2.5, .nu = 2.5, .csw_t = 0.7};
    const Action isotropic{.kind = ActionKind::clover, .kappa = 0.15, .csw = csw};
    EXPECT_LT(relative_difference(FermionOperator::on(host, gauge, split).times(x),
                                  FermionOperator::on(host, gauge, isotropic).times(x)),
              1e-14);
  }
}

TEST(ActionParameters, SmearTheLinksOfEveryPartOfASolve) {
  const auto gauge = test::smooth_gauge();
  Backend& host = test::host_context().backend(test::small_lattice);
  Action action = sample_action(ActionKind::clover);
  action.kappa = 0.1;
  const LinkSmearing smearing = LinkSmearing::parse("hyp");
  const auto links = copy_on(host, *gauge);
  smear_links(*links, smearing);
  const FermionOperator expected =
      FermionOperator::on(host, std::make_shared<GaugeField>(GaugeField::of(*links)), action);
  action.smearing = smearing;
  const QuarkField b = test::noise(4);
  for (Context& context : test::all_contexts()) {
    const Solution solution = QuarkSolver(SolvePlan::make(context, {}, gauge, action)).solve(b, {});
    EXPECT_LT(relative_difference(expected.times(solution.x), b), 1e-10) << context.name();
    // An inner operator on other links would need many more.
    EXPECT_LT(solution.result.corrections, 15);
  }
}

TEST(Propagator, HasTheSameBitsWhetherOrNotItsChecksOverlapItsSolves) {
  const QuarkField b = make_source({}, test::small_lattice, 1, 0, colours);
  const Action heavy{.kind = ActionKind::staggered, .mass = 20};
  QuarkSolver solver(SolvePlan::make(test::all_contexts().back(), {}, test::smooth_gauge(), heavy));
  EXPECT_EQ(solver.can_check_meanwhile(), !test::cpu_cases_only);
  const Propagator together = solve_propagator(solver, b, {}, Accuracy::each_slice);
  ASSERT_TRUE(together.result.converged());
  for (int n = 0; n < colours; ++n) {
    EXPECT_TRUE(test::same_bits(together.x.slice(n),
                                solve_propagator(solver, b.slice(n), {}, Accuracy::each_slice).x));
  }
}

}  // namespace
}  // namespace wcg
