#include "ensemble/hmc_chain.h"

#include <gmock/gmock.h>

#include "ensemble/chain_run.h"
#include "hmc/samples.h"
#include "lattice/gauge_observables.h"
#include "lattice/site_random.h"
#include "support/scratch.h"

namespace wcg {
namespace {

using testing::HasSubstr;

enum Column { plaquette_column, dh_column, weight_column, accepted_column };

class HmcChainTest : public testing::Test {
 protected:
  RunResult run(int trajectories = 1000) const {
    HmcChain chain(*place, test::hmc_lattice(), hmc);
    return ChainRun(chain, test::hmc_lattice(), options).run([&] { return trajectories-- == 0; });
  }

  test::ScratchFolder folder;
  Context* place = &test::host_context();
  HmcOptions hmc = test::staggered_hmc(2, 0.8);
  RunOptions options{.load_start = test::thermal_links,
                     .thermalize = 0,
                     .steps = 3,
                     .output = folder.file("conf.ildg"),
                     .always_log = true};
};

TEST_F(HmcChainTest, ResumesBitForBit) {
  hmc.length = 0.25;
  for (Context& each : test::all_contexts()) {
    place = &each;
    options.resume = false;
    options.output = folder.file(each.name() + "-whole");
    const RunResult whole = run();
    options.output = folder.file(each.name() + "-pieces");
    EXPECT_TRUE(run(1).interrupted);
    options.resume = true;
    const RunResult pieces = run();

    EXPECT_THAT(whole.history[accepted_column], testing::Contains(1));
    EXPECT_EQ(pieces.history, whole.history);
    EXPECT_TRUE(test::read_file(pieces.checkpoint) == test::read_file(whole.checkpoint));
    EXPECT_EQ(test::read_file(pieces.log), test::read_file(whole.log));
  }
}

TEST_F(HmcChainTest, TunesItsStepsThenHoldsThemAndResumesAtAnyPoint) {
  hmc = test::staggered_hmc(4, 2);
  hmc.length = 0.5;
  hmc.tuned = options.thermalize = 8;
  options.steps = 2;
  const RunResult whole = run();
  EXPECT_THAT(test::read_file(whole.checkpoint), HasSubstr("--steps 1\n"));
  for (const int first_part : {3, 9}) {
    options.resume = false;
    options.output = folder.file(std::to_string(first_part));
    run(first_part);
    options.resume = true;
    EXPECT_TRUE(test::read_file(run().checkpoint) == test::read_file(whole.checkpoint));
  }
}

// dH is Gaussian with a mean of half its variance, and below 6 steps the integrator is unstable.
TEST(StepTuner, FindsAnAcceptanceNearFourFifthsFromEitherSide) {
  for (const auto& [order, guess] : {std::pair(2, 3), {2, 100}, {4, 3}, {4, 60}}) {
    const auto spread = [order = order](int steps) {
      return steps < 6 ? 1e3 : 0.5 * std::pow(20.0 / steps, order);
    };
    StepTuner tuner(guess, order);
    SiteRandom random(1, RandomUse::noise, guess);
    for (int i = 0; i < 180; ++i) {
      const double sigma = spread(tuner.steps());
      tuner.hear(sigma * sigma / 2 + sigma * std::numbers::sqrt2 * random.gaussian().real());
    }
    EXPECT_NEAR(std::erfc(spread(tuner.final_steps()) / std::sqrt(8)), 0.8, 0.06)
        << order << ' ' << guess;
  }
}

TEST_F(HmcChainTest, GoesOnAsIfAnAbandonedTrajectoryHadNeverBegun) {
  hmc.steps = 2;
  const RunResult whole = run();

  options.output = folder.file("abandoned");
  HmcChain chain(test::host_context(), test::hmc_lattice(), hmc);
  // A trajectory moves the links 16 times.
  chain.abandon_step_if([moves = 24]() mutable { return --moves == 0; });
  const RunResult stopped = ChainRun(chain, test::hmc_lattice(), options).run([] { return false; });
  EXPECT_TRUE(stopped.interrupted);
  EXPECT_EQ(stopped.steps_taken, 1);

  options.resume = true;
  EXPECT_EQ(run().history, whole.history);
}

TEST_F(HmcChainTest, KeepsEveryBitOfTheLinksOnRejection) {
  hmc.length = 2;
  hmc.steps = 1;
  hmc.gauge_steps = 1;
  for (Context& each : test::all_contexts()) {
    HmcChain chain(each, test::hmc_lattice(), hmc);
    chain.set_links(test::thermal_links());
    const GaugeField before = chain.links();
    const std::vector<double> row = chain.advance(0, 1);
    EXPECT_GT(row[dh_column], 50);
    EXPECT_EQ(row[accepted_column], 0);
    EXPECT_NEAR(row[plaquette_column], plaquette(before).mean(), 1e-7);
    EXPECT_EQ(test::largest_difference(chain.links(), before), 0);
  }
}

TEST_F(HmcChainTest, RefinesUnjudgedTrajectoriesAndNeverAcceptsUnstableOnes) {
  hmc = test::staggered_hmc(4);
  hmc.steps = 1;
  hmc.gauge_steps = 1;
  hmc.unjudged = 1;
  const auto first_row = [&](double length) {
    hmc.length = length;
    HmcChain chain(test::host_context(), test::hmc_lattice(), hmc);
    chain.set_links(test::thermal_links());
    return chain.advance(0, 1);
  };
  const double thermal = plaquette(test::thermal_links()).mean();
  const std::vector<double> refined = first_row(4);
  EXPECT_EQ(refined[accepted_column], 1);
  EXPECT_NEAR(refined[plaquette_column], thermal, 0.15);
  const std::vector<double> hopeless = first_row(40);
  EXPECT_EQ(hopeless[accepted_column], 0);
  EXPECT_NEAR(hopeless[plaquette_column], thermal, 1e-12);
}

TEST_F(HmcChainTest, SavesTheLastGoodStateWhenASolveFails) {
  hmc = test::wilson_hmc();
  hmc.length = 0.25;
  const RunResult whole = run();

  options.output = folder.file("broken");
  run(1);
  options.resume = true;
  // Enough for the forces, so that the links have moved when the energy fails.
  hmc.goals.energy_tolerance = 1e-20;
  const RunResult broken = run();
  EXPECT_THAT(broken.failure, HasSubstr("trajectory 2 failed: a solve for an energy has the true"));
  EXPECT_FALSE(broken.interrupted);
  EXPECT_TRUE(broken.saved.empty());
  hmc.goals = {.max_iterations = 3};
  EXPECT_THAT(run().failure, HasSubstr("did not converge in 3 iterations"));

  hmc.goals = {};
  EXPECT_EQ(run().history, whole.history);
}

TEST_F(HmcChainTest, NeverAcceptsWhatIsNotFinite) {
  hmc = test::staggered_hmc(4);
  hmc.unjudged = 1;
  HmcChain chain(test::host_context(), test::hmc_lattice(), hmc);
  GaugeField links = test::thermal_links();
  links.link(5, 1)[0] = NAN;
  chain.set_links(links);
  EXPECT_THAT([&] { chain.advance(0, 1); },
              testing::ThrowsMessage<StepFailure>(HasSubstr("not finite")));
}

/// The mean over the momenta of the lattice of f(sum of sin^2 p, sum of cos p).
template <typename Function>
double momentum_mean(const Geometry& geometry, const Function& f) {
  double sum = 0;
  for (Index i = 0; i < geometry.volume(); ++i) {
    const test::PlaneWave p(geometry, i, Boundary::antiperiodic);
    sum += f(p.sines, p.cosines);
  }
  return sum / static_cast<double>(geometry.volume());
}

TEST(Condensate, IsThatOfFreeQuarksOnTheUnitField) {
  const Geometry geometry = test::hmc_lattice();
  const auto space = std::make_unique<PhaseSpace>(test::host_context(), geometry);
  space->set_links(GaugeField::unit(geometry));
  QuarkContext context{*space};
  const auto measured = [&](const Action& action, int vectors = 100) {
    const auto condensate = Condensate::make(context, action);
    double sum = 0;
    for (int i = 0; i < vectors; ++i) sum += condensate->estimate({{}, RandomUse::condensate, i});
    return sum / vectors;
  };
  constexpr double m = 0.3;
  const double staggered =
      momentum_mean(geometry, [](double sines, double) { return 3 * m / (m * m + sines); });
  const double wilson = momentum_mean(geometry, [](double sines, double cosines) {
    const double mass = m + 4 - cosines;
    return 12 * mass / (mass * mass + sines);
  });
  EXPECT_NEAR(measured(Action{ActionKind::staggered}.with_mass(m)) / staggered, 1, 0.02);
  EXPECT_NEAR(measured(Action{}.with_mass(m)) / wilson, 1, 0.01);
  // Re (1 - D / 2 rho) / (m + (1 - m / 2 rho) D), for D = rho (1 + v) and a phase v
  const double overlap = momentum_mean(geometry, [&](double sines, double cosines) {
    const Complex wilson_value(4 - usual_rho - cosines, std::sqrt(sines));
    const Complex d = usual_rho * (1.0 + wilson_value / std::abs(wilson_value));
    return 12 * ((1.0 - d / (2 * usual_rho)) / (m + (1 - m / (2 * usual_rho)) * d)).real();
  });
  EXPECT_NEAR(measured(test::overlap_hmc(m).action(), 10) / overlap, 1, 0.1);
}

}  // namespace
}  // namespace wcg
