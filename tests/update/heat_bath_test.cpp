#include <cmath>
#include <fstream>
#include <numbers>

#include "lattice/gauge_observables.h"
#include "measure/statistics.h"
#include "support/checks.h"
#include "support/executors.h"
#include "support/reference.h"
#include "update/quenched_chain.h"
#include "update/su2.h"
#include "update/update_checks.h"

namespace wcg::update {
namespace {

Geometry four_to_the_fourth() { return Geometry({4, 4, 4, 4}); }

Estimate mean_plaquette(const gpu::Executor& executor, const QuenchedOptions& options, int sweeps) {
  constexpr int thermalize = 50;
  QuenchedChain chain(executor, four_to_the_fourth(), options);
  chain.set_links(GaugeField::unit(four_to_the_fourth()));
  chain.advance(0, thermalize);
  const Estimate mean = jackknife_mean(chain.advance(thermalize, thermalize + sweeps), 20);
  EXPECT_LT(unitarity_defect(chain.links()), executor.device ? 1e-6 : 1e-14);
  return mean;
}

/// <Re a> under the weight exp(alpha Re a), integrated over the angle of the SU(2) matrix.
double exact_su2_mean(double alpha) {
  constexpr int points = 2000;
  double weights = 0;
  double sum = 0;
  for (int i = 0; i < points; ++i) {
    const double x = std::cos(std::numbers::pi * i / points);
    const double weight = (1 - x * x) * std::exp(alpha * (x - 1));
    weights += weight;
    sum += weight * x;
  }
  return sum / weights;
}

TEST(HeatBath, DrawsSu2MatricesWithTheRightWeight) {
  for (const double alpha : {0.0, 0.69, 0.7, 3.0, 40.0}) {
    std::vector<Sample> samples;
    for (int i = 0; i < 40000; ++i) {
      SiteRandom random(1, RandomUse::heat_bath, i);
      const Su2 g = draw_su2(alpha, random).value_or(Su2{0, 0});
      ASSERT_NEAR(std::norm(g.a) + std::norm(g.b), 1, 1e-14);
      samples.push_back({g.a.real(), g.a.imag(), g.b.real(), g.b.imag(),
                         2 * g.a.imag() * g.a.imag() - std::norm(g.b)});
    }
    std::vector<Estimate> means = jackknife_means(samples);
    means[0].value -= exact_su2_mean(alpha);
    for (const Estimate& mean : means) EXPECT_NEAR(mean.value, 0, 4 * mean.error) << alpha;
  }
}

TEST(HeatBath, ShadersEqualTheirTwins) {
  for (const gpu::Executor& executor : test::shader_executors()) {
    test::expect_all_passed(check_random(executor, 3));
    // That of `verify`, with unequal extents.
    test::expect_all_passed(check_gauge_updates(executor, Geometry({6, 4, 8, 10}), 3));
  }
}

TEST(HeatBath, OverrelaxationMovesTheLinksAndKeepsTheAction) {
  const GaugeField before = GaugeField::random(four_to_the_fourth(), 5);
  for (const gpu::Executor& executor : test::all_executors()) {
    const auto updater = LocalUpdater::make(executor, before.geometry());
    updater->set_links(before);
    updater->overrelaxation_sweep();
    const GaugeField after = updater->links();
    EXPECT_NEAR(plaquette(after).mean(), plaquette(before).mean(), executor.device ? 1e-7 : 1e-15);
    EXPECT_GT(std::abs(link_trace(after) - link_trace(before)), 1e-4);
  }
}

TEST(HeatBath, FollowsTheStrongCouplingExpansion) {
  for (const gpu::Executor& executor : test::all_executors()) {
    for (const double beta : {0.0, 1.0}) {
      const Estimate found = mean_plaquette(executor, {.beta = beta, .overrelaxations = 0}, 400);
      // The next term is -5 beta^4 / 93312.
      EXPECT_NEAR(found.value, beta / 18 + beta * beta / 216, 3.5 * found.error) << executor.name();
      EXPECT_LT(found.error, 5e-4);
    }
  }
}

TEST(HeatBath, MatchesTheReferencePlaquette) {
  SKIP_WITHOUT_REFERENCE();
  const auto reference =
      nlohmann::json::parse(std::ifstream(test::reference_path("ensembles.json")))["ensembles"][0];
  ASSERT_EQ(reference["action"], "quenched");
  ASSERT_EQ(reference["lattice"], four_to_the_fourth().extents());
  std::uint64_t seed = 0;
  for (const gpu::Executor& executor : test::all_executors()) {
    const Estimate found = mean_plaquette(
        executor, {.beta = reference["beta"], .overrelaxations = 2, .random = {.seed = ++seed}},
        1500);
    EXPECT_LT(found.error, 5e-4);
    EXPECT_NEAR(found.value, reference["plaquette"].get<double>(),
                3 * std::hypot(found.error, reference["error"].get<double>()))
        << executor.name();
  }
}

}  // namespace
}  // namespace wcg::update
