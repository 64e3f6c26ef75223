#include <gmock/gmock.h>
#include <wilsoncg/wilsoncg_c.h>

#include <array>
#include <vector>

#include "support/scratch.h"

namespace {

using testing::HasSubstr;

class CInterface : public testing::Test {
 protected:
  void SetUp() override {
    const std::string path = wcg::test::source_path("data/quenched-4x4x4x8.ildg");
    ASSERT_EQ(wilsoncg_gauge_load(path.c_str(), nullptr, &gauge), WILSONCG_OK);
    ASSERT_EQ(wilsoncg_action_staggered(0.3, &action), WILSONCG_OK);
    b[0] = 1;
  }
  void TearDown() override {
    wilsoncg_gauge_free(gauge);
    wilsoncg_action_free(action);
    wilsoncg_solver_free(solver);
  }

  static constexpr std::size_t count = std::size_t{512} * 3;
  wilsoncg_gauge* gauge = nullptr;
  wilsoncg_action* action = nullptr;
  wilsoncg_solver* solver = nullptr;
  std::vector<double> b = std::vector<double>(2 * count);
};

TEST_F(CInterface, SolvesAndAppliesInPlaceOnTheCallersLinks) {
  std::array<int, 4> lattice{};
  std::vector<double> links(count * 24);
  ASSERT_EQ(wilsoncg_gauge_lattice(gauge, lattice.data()), WILSONCG_OK);
  ASSERT_EQ(wilsoncg_gauge_links(gauge, links.data(), links.size() / 2), WILSONCG_OK);
  wilsoncg_gauge* own = nullptr;
  ASSERT_EQ(wilsoncg_gauge_from_links(lattice.data(), links.data(), links.size() / 2, &own),
            WILSONCG_OK);
  ASSERT_EQ(wilsoncg_solver_create(own, action, "backend=cpu, tol=1e-12", &solver), WILSONCG_OK);
  wilsoncg_gauge_free(own);

  std::vector<double> x = b;
  wilsoncg_result result{};
  ASSERT_EQ(wilsoncg_solve(solver, x.data(), x.data(), count, &result), WILSONCG_OK);
  EXPECT_LT(result.true_residual, 1e-12);
  EXPECT_GT(result.iterations, 10);
  ASSERT_EQ(wilsoncg_apply(solver, 0, x.data(), x.data(), count), WILSONCG_OK);
  EXPECT_THAT(x, testing::Pointwise(testing::DoubleNear(1e-12), b));
}

TEST_F(CInterface, GivesEachFailureAStatusAndAMessage) {
  const auto expect = [](wilsoncg_status found, wilsoncg_status wanted, const char* words) {
    EXPECT_EQ(found, wanted) << words;
    EXPECT_THAT(wilsoncg_last_message(), HasSubstr(words));
  };
  expect(wilsoncg_gauge_load("absent", nullptr, &gauge), WILSONCG_BAD_INPUT, "absent");
  expect(wilsoncg_action_hisq(-1, &action), WILSONCG_BAD_INPUT, "positive");
  expect(wilsoncg_action_mobius(0.1, 1.8, 7, 1.5, 0.5, &action), WILSONCG_BAD_INPUT, "not 7");
  expect(wilsoncg_solver_create(gauge, nullptr, "", &solver), WILSONCG_BAD_INPUT,
         "`action` is NULL");
  expect(wilsoncg_solver_create(gauge, action, "tol 1", &solver), WILSONCG_BAD_INPUT, "NAME=VALUE");
  expect(wilsoncg_solver_create(gauge, action, "device=99", &solver), WILSONCG_NO_RESOURCES,
         "device");
  EXPECT_EQ(solver, nullptr);

  ASSERT_EQ(wilsoncg_solver_create(gauge, action, "backend=cpu max_iterations=2", &solver),
            WILSONCG_OK);
  expect(wilsoncg_solve(solver, b.data(), b.data(), 5, nullptr), WILSONCG_BAD_INPUT, "1536");
  expect(wilsoncg_solve(solver, b.data(), b.data(), count, nullptr), WILSONCG_NOT_CONVERGED,
         "max_iterations");
}

}  // namespace
