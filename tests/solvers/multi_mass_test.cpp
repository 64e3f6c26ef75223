#include "solvers/multi_mass.h"

#include <gtest/gtest.h>

#include "api/engine.h"
#include "cpu/prepare.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

constexpr EngineOptions with_head_start{.backend = BackendChoice::compute,
                                        .precision = Precision::half,
                                        .correction = CorrectionChoice::gpu};

class SeveralMasses : public testing::Test {
 protected:
  static std::vector<DiracData> operators_on(const std::shared_ptr<const GaugeField>& gauge) {
    std::vector<Action> actions;
    for (const double mass : {0.2, 0.03, 1.5, 0.1, 0.03}) {
      actions.push_back({.kind = ActionKind::staggered, .mass = mass});
    }
    return cpu::prepare_each(gauge, actions);
  }

  MassSolutions solve(const EngineOptions& options, const QuarkField& b, const Goal& goal = {}) {
    const Engine engine(
        options, test::small_lattice,
        {.action = operators[0].action, .masses = static_cast<int>(operators.size())});
    return MultiMassSolver(engine.plan(operators[0]), operators).solve(b, goal);
  }

  /// Expects every mass to meet the tolerance.
  double iterations_of_all(const EngineOptions& options, const QuarkField& b,
                           const Goal& goal = {}) {
    const MassSolutions solutions = solve(options, b, goal);
    for (std::size_t i = 0; i < operators.size(); ++i) {
      EXPECT_LE(test::independent_residual(operators[i], b, solutions.x[i]), goal.tolerance)
          << operators[i].action.mass;
    }
    return static_cast<double>(solutions.total.iterations);
  }

  double iterations_alone(std::size_t mass, const EngineOptions& options, const QuarkField& b) {
    const DiracData& data = operators[mass];
    const Engine engine(options, test::small_lattice, {data.action});
    return static_cast<double>(
        QuarkSolver::make(engine.plan(data), data, 1)->solve(b, {}).result.iterations);
  }

  static constexpr std::size_t lightest = 1;
  std::vector<DiracData> operators = operators_on(test::smooth_gauge());
  const QuarkField on_both_parities = test::noise(1);
  const QuarkField on_even_sites = test::scaled(test::noise(1), 1, 0);
};

TEST_F(SeveralMasses, CostWhatTheLightestDoesInDoublePrecision) {
  const EngineOptions cpu{.backend = BackendChoice::cpu};
  for (const QuarkField* b : {&on_even_sites, &on_both_parities}) {
    EXPECT_LE(iterations_of_all(cpu, *b), 1.05 * iterations_alone(lightest, cpu, *b));
  }
}

TEST_F(SeveralMasses, CostAtMostATenthMoreAfterAHeadStart) {
  const EngineOptions cpu{.backend = BackendChoice::cpu};
  for (const QuarkField* b : {&on_even_sites, &on_both_parities}) {
    EXPECT_LE(iterations_of_all(with_head_start, *b), 1.1 * iterations_of_all(cpu, *b));
  }
}

TEST_F(SeveralMasses, ShareAtLeastHalfOfTheirDigitsInSinglePrecision) {
  const EngineOptions fragment{.backend = BackendChoice::fragment};
  for (const QuarkField* b : {&on_even_sites, &on_both_parities}) {
    const auto alone = [&](std::size_t mass) { return iterations_alone(mass, fragment, *b); };
    EXPECT_LE(iterations_of_all(fragment, *b),
              1.05 * alone(lightest) + (alone(0) + alone(2) + alone(3)) / 2);
  }
}

TEST_F(SeveralMasses, SolveOnAFreeFieldWhereAHeadStartExhaustsTheSpectrum) {
  operators = operators_on(test::unit_gauge());
  EXPECT_LE(iterations_of_all(with_head_start, on_even_sites), 40);
}

TEST_F(SeveralMasses, StopAtTheIterationLimitWithinAHeadStart) {
  const SolveResult total = solve(with_head_start, on_even_sites, {1e-10, 13}).total;
  EXPECT_EQ(total.ending, Ending::iteration_limit);
  EXPECT_EQ(total.iterations, 13);
}

TEST_F(SeveralMasses, GiveTheSameBitsWhenRepeatedForTiming) {
  const MassSolutions once = solve(with_head_start, on_even_sites);
  const MassSolutions repeated = solve(with_head_start, on_even_sites, {.repeats = 1});
  for (std::size_t i = 0; i < operators.size(); ++i) {
    EXPECT_TRUE(test::same_bits(once.x[i], repeated.x[i]));
  }
}

}  // namespace
}  // namespace wcg
