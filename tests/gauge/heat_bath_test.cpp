#include "gauge/heat_bath.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <numbers>

#include "analysis/statistics.h"
#include "ensemble/quenched_chain.h"
#include "gauge/moving_links.h"
#include "gauge/su2.h"
#include "lattice/gauge_observables.h"
#include "support/contexts.h"

namespace wcg {
namespace {

Geometry four_to_the_fourth() { return Geometry({4, 4, 4, 4}); }

Estimate ensemble_plaquette(Context& context, const QuenchedOptions& options, int sweeps) {
  constexpr int thermalize = 50;
  QuenchedChain chain(context.backend(four_to_the_fourth()), options);
  chain.set_links(GaugeField::unit(four_to_the_fourth()));
  chain.advance(0, thermalize);
  const Estimate mean = jackknife_mean(chain.advance(thermalize, thermalize + sweeps), 20);
  EXPECT_LT(unitarity_defect(chain.links()), context.device() ? 1e-6 : 1e-14);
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

TEST(HeatBath, OverrelaxationMovesTheLinksAndKeepsTheAction) {
  const GaugeField before = GaugeField::random(four_to_the_fourth(), 5);
  for (Context& context : test::all_contexts()) {
    Backend& backend = context.backend(before.geometry());
    const auto links = backend.make_field(moving_link_type(backend));
    copy(before, *links);
    overrelaxation_sweep(*links);
    const GaugeField after = GaugeField::of(*links);
    EXPECT_NEAR(plaquette(after).mean(), plaquette(before).mean(), context.device() ? 1e-7 : 1e-15);
    EXPECT_GT(std::abs(link_trace(after) - link_trace(before)), 1e-4);
  }
}

TEST(HeatBath, FollowsTheStrongCouplingExpansion) {
  for (Context& context : test::all_contexts()) {
    for (const double beta : {0.0, 1.0}) {
      const Estimate found = ensemble_plaquette(context, {.beta = beta, .overrelaxations = 0}, 400);
      // The next term is -5 beta^4 / 93312.
      EXPECT_NEAR(found.value, beta / 18 + beta * beta / 216, 3.5 * found.error) << context.name();
      EXPECT_LT(found.error, 5e-4);
    }
  }
}

// MILC's program gives 0.59682(27) for this ensemble.
TEST(HeatBath, MatchesTheReferencePlaquette) {
  std::uint64_t seed = 0;
  for (Context& context : test::all_contexts()) {
    const Estimate found = ensemble_plaquette(
        context, {.beta = 6, .overrelaxations = 2, .random = {.seed = ++seed}}, 1500);
    EXPECT_LT(found.error, 5e-4);
    EXPECT_NEAR(found.value, 0.59682, 3 * std::hypot(found.error, 0.00027)) << context.name();
  }
}

}  // namespace
}  // namespace wcg
