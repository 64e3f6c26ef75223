#include <gtest/gtest.h>

#include <cmath>

#include "spin/onsager.h"
#include "spin/simulation.h"
#include "support/checks.h"
#include "support/contexts.h"
#include "verify/spin_checks.h"

namespace wcg::spin {
namespace {

Thermodynamics simulate(Context& context, const Board& board, double temperature, Index sweeps,
                        Generator generator = Generator::philox) {
  const auto system = SpinSystem::make(context, board, Layout::split, {generator});
  return Simulation(*system, {.thermalize = 300, .sweeps = sweeps})
      .run(ordered_spins(board), temperature);
}

/// Within 3.5 errors, which must be small enough for that to mean something.
void expect_consistent(const Estimate& found, double exact, double largest_error) {
  EXPECT_NEAR(found.value, exact, 3.5 * found.error);
  EXPECT_LT(found.error, largest_error);
}

TEST(SpinShaders, EqualTheirTwinsInEveryLayoutAndGenerator) {
  for (Context& context : test::shader_contexts()) {
    for (const Model model : {Model::ising, Model::xy}) {
      for (const Layout layout : {Layout::split, Layout::interleaved}) {
        for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
          test::expect_all_passed(check_spins(context, Board(model, 128), layout, {generator}));
        }
      }
    }
  }
}

TEST(SpinShaders, EqualTheirTwinsAtAwkwardSizes) {
  for (Context& context : test::shader_contexts()) {
    for (const int size : {2, 6, 74}) {
      test::expect_all_passed(check_spins(context, Board(Model::ising, size), Layout::split, {}));
    }
  }
}

TEST(Ising, HasOnsagersSolution) {
  EXPECT_NEAR(onsager_energy(2), -1.7455646, 1e-7);
  EXPECT_NEAR(onsager_energy(3), -0.8173096, 1e-7);
  EXPECT_NEAR(onsager_energy(2 / std::asinh(1.0)), -std::sqrt(2.0), 1e-12);
  EXPECT_NEAR(onsager_magnetization(2), 0.9113194, 1e-7);
  EXPECT_EQ(onsager_magnetization(3), 0);
}

// The shaders equal the host bit for bit, so one back end for each generator covers them all.
TEST(Ising, MatchesOnsagerWithEveryGenerator) {
  const std::span<Context> contexts = test::all_contexts();
  for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
    SCOPED_TRACE(name(generator));
    Context& context = contexts[static_cast<int>(generator) % contexts.size()];
    const Board board(Model::ising, 64);
    const Thermodynamics cold = simulate(context, board, 2, 5000, generator);
    expect_consistent(cold.energy, -1.7455646, 1.5e-3);
    expect_consistent(cold.magnetization, 0.9113194, 1e-3);
    expect_consistent(simulate(context, board, 3, 5000, generator).energy, -0.8173096, 1e-3);
  }
}

TEST(Ising, MatchesTheSumOverAllStatesOfASmallLattice) {
  constexpr int side = 4;
  constexpr int n = side * side;
  constexpr double t = 2.5;
  Sample sums(6);
  for (int state = 0; state < 1 << n; ++state) {
    const auto s = [&](int x, int y) {
      return 2.0 * (state >> (x % side + y % side * side) & 1) - 1;
    };
    double e = 0;
    double m = 0;
    for (int i = 0; i < n; ++i) {
      const int x = i % side;
      const int y = i / side;
      e -= s(x, y) * (s(x + 1, y) + s(x, y + 1)) / n;
      m += s(x, y) / n;
    }
    const Sample powers{1, e, e * e, std::abs(m), m * m, m * m * m * m};
    for (int i = 0; i < 6; ++i) sums[i] += powers[i] * std::exp(-n * e / t);
  }
  const auto mean = [&](int i) { return sums[i] / sums[0]; };

  const Thermodynamics found = simulate(test::host_context(), Board(Model::ising, side), t, 100000);
  expect_consistent(found.energy, mean(1), 0.005);
  expect_consistent(found.magnetization, mean(3), 0.003);
  expect_consistent(found.susceptibility, n * (mean(4) - mean(3) * mean(3)) / t, 0.01);
  expect_consistent(found.binder, 1 - mean(5) / (3 * mean(4) * mean(4)), 0.002);
  expect_consistent(found.specific_heat, n * (mean(2) - mean(1) * mean(1)) / (t * t), 0.01);
}

TEST(Xy, FollowsItsExpansionsAtHighAndLowTemperature) {
  const Board board(Model::xy, 32);
  for (Context& context : test::all_contexts()) {
    SCOPED_TRACE(context.name());
    // The terms left out are below a third of the errors.
    const double beta = 0.25;
    expect_consistent(simulate(context, board, 1 / beta, 4000).energy,
                      -beta - 3 * std::pow(beta, 3) / 8, 1e-3);
    const double t = 0.1;
    const double modes = 1 - 1 / static_cast<double>(board.sites());
    expect_consistent(simulate(context, board, t, 4000).energy, -2 + modes * t / 2 + t * t / 16,
                      2e-4);
  }
}

}  // namespace
}  // namespace wcg::spin
