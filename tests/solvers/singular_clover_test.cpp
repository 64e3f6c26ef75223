#include <Eigen/Eigenvalues>
#include <gmock/gmock.h>

#include "api/engine.h"
#include "cpu/prepare.h"
#include "solvers/quark_solver.h"
#include "support/problems.h"
#include "support/residual.h"

namespace wcg {
namespace {

/// The clover operator whose worst block on an odd site has the eigenvalue `gap`.
DiracData with_clover_gap(double gap) {
  const auto gauge = test::random_gauge(Geometry({4, 2, 2, 4}));
  Action action{.kind = ActionKind::clover, .kappa = 0.125, .csw = 1};
  const DiracData unit_csw = cpu::prepare(gauge, action);
  double lowest = 1;
  for (const HermitianBlocks& blocks : unit_csw.clover[1]->term.span()) {
    for (const auto& packed : blocks) {
      Eigen::MatrixXcd block = Eigen::MatrixXcd::Zero(6, 6);
      for (int i = 0, next = 6; i < 6; ++i) {
        block(i, i) = packed[i];
        for (int j = 0; j < i; ++j, next += 2) block(i, j) = {packed[next], packed[next + 1]};
      }
      lowest = std::min(lowest, block.selfadjointView<Eigen::Lower>().eigenvalues()[0]);
    }
  }
  action.csw = (1 - gap) / (1 - lowest);
  return cpu::prepare(gauge, action);
}

Solution solve_on_host(const DiracData& data, const QuarkField& b) {
  const Engine engine({.backend = BackendChoice::cpu}, data.geometry(), {data.action});
  return QuarkSolver::make(engine.plan(data), data)->solve(b, {.max_iterations = 20000});
}

TEST(SingularClover, ANearlySingularBlockIsSolvedAndASingularOneIsNamed) {
  const DiracData nearly = with_clover_gap(1e-5);
  const QuarkField b = test::noise(4, 1, 1, nearly.geometry());
  const Solution solved = solve_on_host(nearly, b);
  EXPECT_TRUE(solved.result.converged()) << solved.result.failure();
  EXPECT_LT(test::independent_residual(nearly, b, solved.x), 1e-10);

  EXPECT_THAT(solve_on_host(with_clover_gap(0), b).result.failure(),
              testing::HasSubstr("clover term of an odd site is singular"));
}

}  // namespace
}  // namespace wcg
