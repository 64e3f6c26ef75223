#include <Eigen/Eigenvalues>
#include <gmock/gmock.h>

#include "fermion/quark_solver.h"
#include "fermion/solve_plan.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

/// The clover operator whose worst block on an odd site has the eigenvalue `gap`.
Quarks with_clover_gap(double gap) {
  const auto gauge = test::random_gauge(Geometry({4, 2, 2, 4}));
  Action action{.kind = ActionKind::clover, .kappa = 0.125, .csw = 1};
  cpu::Backend host(gauge->geometry());
  const FermionOperator unit_csw = FermionOperator::on(host, gauge, action);
  double lowest = 1;
  for (const HermitianBlock& packed :
       on_host(unit_csw.clover_inverse(Parity::odd)).values<HermitianBlock>()) {
    Eigen::MatrixXcd inverse = Eigen::MatrixXcd::Zero(6, 6);
    for (int i = 0, next = 6; i < 6; ++i) {
      inverse(i, i) = packed[i];
      for (int j = 0; j < i; ++j, next += 2) inverse(i, j) = {packed[next], packed[next + 1]};
    }
    lowest = std::min(lowest, 1 / inverse.selfadjointView<Eigen::Lower>().eigenvalues()[5]);
  }
  action.csw = (1 - gap) / (1 - lowest);
  return Quarks{gauge, action};
}

TEST(SingularClover, ANearlySingularBlockIsSolvedAndASingularOneIsNamed) {
  const Quarks nearly = with_clover_gap(1e-5);
  const QuarkField b = test::noise(4, 1, 1, nearly.gauge->geometry());
  const auto solve = [&](Context& context, const Quarks& quarks) {
    return QuarkSolver(SolvePlan::make(context, {}, quarks.gauge, quarks.action))
        .solve(b, {.max_iterations = 20000});
  };
  for (Context& context :
       test::all_contexts().first(std::min<std::size_t>(2, test::all_contexts().size()))) {
    const Solution solved = solve(context, nearly);
    EXPECT_TRUE(solved.result.converged()) << context.name() << ": " << solved.result.failure();
    EXPECT_LT(test::independent_residual(nearly, b, solved.x), 1e-10);
  }
  EXPECT_THAT(solve(test::host_context(), with_clover_gap(0)).result.failure(),
              testing::HasSubstr("clover term of an odd site is singular"));
}

}  // namespace
}  // namespace wcg
