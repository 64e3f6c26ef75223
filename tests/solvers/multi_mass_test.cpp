#include "fermion/multi_mass.h"

#include <gtest/gtest.h>

#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"
#include "verify/benchmark.h"

namespace wcg {
namespace {

class SeveralMasses : public testing::TestWithParam<BackendChoice> {
 protected:
  SeveralMasses() {
    for (const double mass : {0.2, 0.03, 1.5, 0.1, 0.03})
      actions.push_back({.kind = ActionKind::staggered, .mass = mass});
  }

  SolvePlan plan(std::size_t mass = 0) const {
    return SolvePlan::make(test::context_of(GetParam()), {}, gauge, actions[mass]);
  }

  /// Expects every mass to meet the tolerance.
  double iterations_of_all(const QuarkField& b) const {
    const MassSolutions solutions = MultiMassSolver(plan(), actions).solve(b, {});
    for (std::size_t i = 0; i < actions.size(); ++i) {
      EXPECT_LE(test::independent_residual({gauge, actions[i]}, b, solutions.x[i]), 1e-10)
          << actions[i].mass;
    }
    return static_cast<double>(solutions.total.iterations);
  }

  std::shared_ptr<const GaugeField> gauge = test::smooth_gauge();
  std::vector<Action> actions;
  const QuarkField on_both_parities = test::noise(1);
  const QuarkField on_even_sites = test::scaled(test::noise(1), 1, 0);
};

TEST_P(SeveralMasses, ShareAllTheirDigitsInDoublePrecisionAndHalfInSingle) {
  for (const QuarkField* b : {&on_even_sites, &on_both_parities}) {
    const auto alone = [&](std::size_t mass) {
      return static_cast<double>(QuarkSolver(plan(mass)).solve(*b, {}).result.iterations);
    };
    const double unshared =
        GetParam() == BackendChoice::cpu ? 0 : (alone(0) + alone(2) + alone(3)) / 2;
    EXPECT_LE(iterations_of_all(*b), 1.05 * alone(1) + unshared);
  }
}

TEST_P(SeveralMasses, SolveOnAFreeFieldWhoseSpectrumIsSoonExhausted) {
  gauge = test::unit_gauge();
  EXPECT_LE(iterations_of_all(on_even_sites), 40 * actions.size());
}

TEST_P(SeveralMasses, StopAtTheIterationLimit) {
  const SolveResult total =
      MultiMassSolver(plan(), actions).solve(on_even_sites, {1e-10, 13}).total;
  EXPECT_EQ(total.ending, Ending::iteration_limit);
  EXPECT_EQ(total.iterations, 13);
}

TEST_P(SeveralMasses, GiveTheSameBitsWhenRepeatedForTiming) {
  actions = {actions[0], actions[2]};
  SolvePlan timed = plan();
  repeat_solves(timed, 1);
  const MassSolutions once = MultiMassSolver(plan(), actions).solve(on_even_sites, {});
  const MassSolutions repeated = MultiMassSolver(timed, actions).solve(on_even_sites, {});
  for (std::size_t i = 0; i < actions.size(); ++i)
    EXPECT_TRUE(test::same_bits(once.x[i], repeated.x[i]));
}

INSTANTIATE_TEST_SUITE_P(Backends, SeveralMasses, testing::ValuesIn(test::backend_choices()),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
