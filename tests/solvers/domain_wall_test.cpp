#include "fermion/propagator.h"
#include "support/checks.h"
#include "support/contexts.h"
#include "support/problems.h"

namespace wcg::test {
namespace {

const Geometry tiny({4, 2, 2, 4});

Action walls(double mass, const FifthDimension& fifth) {
  return {.kind = ActionKind::mobius, .mass = mass, .fifth = fifth};
}

TEST(DomainWall, IsItsDefinitionInEveryPrecision) {
  for (Context& context : all_contexts()) {
    Backend& backend = context.backend(tiny);
    Verification verification(backend, 1);
    for (const Precision precision : {Precision::half, Precision::single, Precision::double_}) {
      if (backend.supports({precision}))
        verification.check_domain_wall({smooth_gauge(tiny), walls(0.2, {1.6, 6, 1.4, 0.3})},
                                       {precision});
    }
    expect_all_passed(verification.checks());
  }
}

// Far slices are then many powers of ten below the source's, where only refinement reaches.
TEST(DomainWall, AHeavyQuarkIsRightOnEveryTimeSlice) {
  const Geometry geometry({2, 2, 2, 32});
  const SolvePlan plan =
      SolvePlan::make(host_context(), {}, random_gauge(geometry), walls(0.8, {1, 4, 1, 0}));
  QuarkSolver solver(plan);
  const auto squares = [&](double tolerance) {
    return slice_squares(solve_each_slice(solver, make_source({}, geometry, 4), {tolerance}).x);
  };
  const std::vector<double> rough = squares(1e-7);
  const std::vector<double> fine = squares(1e-13);
  EXPECT_LT(fine[16], 1e-16 * fine[0]);
  for (std::size_t t = 0; t < fine.size(); ++t) EXPECT_NEAR(rough[t] / fine[t], 1, 1e-5) << t;
}

}  // namespace
}  // namespace wcg::test
