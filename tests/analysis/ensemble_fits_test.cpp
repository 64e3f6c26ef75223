// Fits to made-up ensembles, whose true parameters are known.

#include <gtest/gtest.h>

#include <random>

#include "analysis/covariance.h"
#include "analysis/decay_constants.h"
#include "analysis/static_potential.h"

namespace wcg {
namespace {

constexpr int slice_count = 24;

double periodic_state(double mass, int t) {
  return std::exp(-mass * t) + std::exp(-mass * (slice_count - t));
}

/// Masses 0.4 and 1.0, with relative noise that neighbouring slices mostly share.
std::vector<Sample> two_state_ensemble(int fields, double excited_amplitude, std::mt19937& random) {
  std::normal_distribution<double> normal;
  std::vector<Sample> samples(fields);
  for (Sample& sample : samples) {
    double noise = normal(random);
    for (int t = 0; t < slice_count; ++t) {
      noise = 0.95 * noise + 0.31 * normal(random);
      sample.push_back((periodic_state(0.4, t) + excited_amplitude * periodic_state(1, t)) *
                       (1 + 0.03 * noise));
    }
  }
  return samples;
}

TEST(CorrelatedFit, HasAUniformQualityAndHonestErrorsWhenTheModelIsRight) {
  std::mt19937 random(1);
  constexpr int trials = 400;
  double below_a_fifth = 0;
  double mean_quality = 0;
  double pulls2 = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const HadronMass fit = analyse_mass(two_state_ensemble(30, 0, random), Channel::pion, {},
                                        {.bin_size = 1, .correlated = true});
    ASSERT_EQ(fit.degrees_of_freedom(), 5);
    below_a_fifth += fit.quality.value() < 0.2 ? 1.0 / trials : 0;
    mean_quality += fit.quality.value() / trials;
    pulls2 += std::pow((fit.mass.value - 0.4) / fit.mass.error, 2) / trials;
  }
  EXPECT_NEAR(below_a_fifth, 0.2, 0.1);
  EXPECT_NEAR(mean_quality, 0.5, 0.08);
  EXPECT_NEAR(pulls2, 1, 0.3);
}

TEST(CorrelatedFit, RejectsOneStateWhereTwoAreFound) {
  std::mt19937 random(2);
  const std::vector<Sample> samples = two_state_ensemble(40, 0.8, random);
  AnalysisOptions options{.range = FitRange{2, 22}, .correlated = true};
  const HadronMass one = analyse_mass(samples, Channel::pion, {}, options);
  EXPECT_LT(one.quality.value(), 1e-6);
  EXPECT_EQ(one.describes_data, false);
  options.states = 2;
  const HadronMass two = analyse_mass(samples, Channel::pion, {}, options);
  EXPECT_GT(two.quality.value(), 0.01);
  EXPECT_NEAR(two.mass.value, 0.4, 3 * two.mass.error);
  EXPECT_NEAR(two.second_mass.value, 1, 3 * two.second_mass.error);
  EXPECT_LT(two.mass.error, 0.003);
}

TEST(CorrelatedFit, NeedsMoreFieldsThanSlices) {
  std::mt19937 random(3);
  const HadronMass fit =
      analyse_mass(two_state_ensemble(10, 0, random), Channel::pion, {}, {.correlated = true});
  EXPECT_FALSE(fit.is_correlated());
  EXPECT_FALSE(fit.quality);
  EXPECT_NEAR(fit.mass.value, 0.4, 0.01);
}

TEST(CorrelatedFit, TendsToTheChiSquaredDistribution) {
  EXPECT_NEAR(fit_quality(3, 2, 100'000), std::exp(-1.5), 1e-4);
}

TEST(DecayConstants, FollowFromTheMatrixElementsWithAndWithoutSmearing) {
  const Action action{.kappa = 0.14};
  const double mass = 0.5;
  const double f_pion = 0.11;
  const double f_rho = 0.2;
  const double pseudoscalar = 0.3;
  for (const double smeared : {1.0, 0.07}) {
    HadronCorrelators field;
    const double source = smeared / (2 * mass * std::pow(2 * action.kappa, 2));
    for (int t = 0; t < slice_count; ++t) {
      const double pion = source * std::pow(pseudoscalar, 2) * periodic_state(mass, t);
      const double rho = source * std::pow(f_rho * mass, 2) * periodic_state(mass, t);
      for (const auto& [hadron, local] : {std::pair(Channel::pion, pion), {Channel::rho, rho}}) {
        field[hadron].push_back(smeared * local);
        field[with_local_sink(hadron)].push_back(local);
      }
      field[Channel::a4_pion].push_back(
          source * pseudoscalar * f_pion * mass *
          (std::exp(-mass * (slice_count - t)) - std::exp(-mass * t)));
    }
    const int steps = smeared == 1 ? 0 : 5;
    const auto found = decay_constants({field}, analyse_hadrons({field}, action, {}), action,
                                       {.source_steps = steps, .sink_steps = steps}, {});
    EXPECT_NEAR(found.at(Channel::pion).value, f_pion, 1e-8);
    EXPECT_NEAR(found.at(Channel::rho).value, f_rho, 1e-8);
  }
}

TEST(DecayConstants, HaveHonestErrorsFromACorrelatedFit) {
  std::mt19937 random(2);
  const Action action{.kappa = 0.14};
  const AnalysisOptions options{.bin_size = 1, .correlated = true};
  const double f_rho = 2 * action.kappa * std::sqrt(2 * 0.4) / 0.4;
  constexpr int trials = 400;
  double pulls2 = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<Sample> samples = two_state_ensemble(20, 0, random);
    std::vector<HadronCorrelators> ensemble(samples.size());
    for (std::size_t n = 0; n < samples.size(); ++n) ensemble[n][Channel::rho] = samples[n];
    const HadronAnalysis analysis{
        .correlators = {{Channel::rho, {}}},
        .masses = {{Channel::rho, analyse_mass(samples, Channel::rho, action, options)}}};
    const Estimate found =
        decay_constants(ensemble, analysis, action, {}, options).at(Channel::rho);
    pulls2 += std::pow((found.value - f_rho) / found.error, 2) / trials;
  }
  EXPECT_NEAR(pulls2, 1, 0.3);
}

TEST(StaticPotential, RecoversACornellForm) {
  std::mt19937 random(4);
  std::normal_distribution<double> normal;
  const auto exact = [](int r) { return 0.6 - 0.27 / r + 0.05 * r; };
  std::vector<WilsonLoops> ensemble(30, WilsonLoops(7));
  for (WilsonLoops& loops : ensemble) {
    for (int n = 0; n < 49; ++n)
      loops[n / 7].push_back(0.8 * std::exp(-exact(n / 7 + 1) * (n % 7 + 1)) *
                             (1 + 0.003 * normal(random)));
  }
  const StaticPotential found = static_potential(ensemble, usual_loop_times(7), {});
  EXPECT_NEAR(found.potential[3].value, exact(4), 3 * found.potential[3].error);
  EXPECT_NEAR(found.fit.r0.value, std::sqrt((1.65 - 0.27) / 0.05), 3 * found.fit.r0.error);
  EXPECT_LT(found.fit.r0.error, 0.03);

  for (WilsonLoops& loops : ensemble) {
    loops.resize(4);
    for (std::vector<double>& row : loops) row.resize(4);
  }
  EXPECT_TRUE(std::isnan(static_potential(ensemble, usual_loop_times(4), {}).fit.r0.value));
}

}  // namespace
}  // namespace wcg
