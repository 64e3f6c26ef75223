#include "analysis/mass_fit.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "analysis/hadron_analysis.h"

namespace wcg {
namespace {

Correlator cosh_states(int period, double mass, double partner_mass = 0, double partner_share = 0) {
  Correlator values;
  for (int t = 0; t < period; ++t) {
    const auto state = [&](double m) { return std::exp(-m * t) + std::exp(-m * (period - t)); };
    values.push_back(3 * (state(mass) + std::pow(-1, t) * partner_share * state(partner_mass)));
  }
  return values;
}

MassFit relative_fit(const Correlator& values, Decay decay, const FitRange& range) {
  std::vector<double> sizes;
  for (const double value : values) sizes.push_back(std::abs(value));
  return fit_mass(values, sizes, {decay, static_cast<int>(values.size())}, range);
}

TEST(MassFit, RecoversOneStateFromLightToVeryHeavy) {
  for (const double mass : {0.02, 0.4, 4.0, 15.0}) {
    const Correlator values = cosh_states(64, mass);
    const MassFit fit = relative_fit(values, Decay::cosh, {10, 50});
    EXPECT_NEAR(fit.mass, mass, 1e-9 * mass);
    EXPECT_NEAR(fit.amplitude, 3, 1e-7);
    EXPECT_NEAR(fitted_value(fit, {Decay::cosh, 64}, 3) / values[3], 1, 1e-7);
    for (const double effective : effective_masses(values, {Decay::cosh, 64})) {
      EXPECT_NEAR(effective, mass, 1e-10);
    }
  }
}

TEST(MassFit, SeparatesAStaggeredStateFromItsPartner) {
  for (const double share : {-1.7, 0.3}) {
    const Correlator values = cosh_states(24, 0.7, 1.1, share);
    const MassFit fit = relative_fit(values, Decay::cosh_with_partner, {2, 12});
    EXPECT_NEAR(fit.mass, 0.7, 1e-7);
    EXPECT_NEAR(fit.partner_mass, 1.1, 1e-6);
    EXPECT_NEAR(fit.partner_amplitude, 3 * share, 1e-5);
  }
  // Two slices apart, an oscillation of the same mass drops out.
  const auto effective =
      effective_masses(cosh_states(24, 0.7, 0.7, 2), {Decay::cosh_with_partner, 24});
  for (const int t : {0, 5, 10, 12, 22}) EXPECT_NEAR(effective[t], 0.7, 1e-12) << t;
  EXPECT_TRUE(std::isnan(effective[11]));
}

TEST(MassFit, FindsNoMassWhereThereIsNone) {
  EXPECT_TRUE(std::isnan(relative_fit(cosh_states(8, 1), Decay::cosh, {4, 4}).mass));
  EXPECT_TRUE(std::isnan(relative_fit(cosh_states(8, 1), Decay::cosh_with_partner, {2, 6}).mass));
  const Correlator rising{1, 2, 3, 4, 5, 4, 3, 2};
  EXPECT_TRUE(std::isnan(relative_fit(rising, Decay::cosh, {1, 4}).mass));
  EXPECT_TRUE(std::isnan(effective_masses(rising, {Decay::cosh, 8})[1]));
  const Correlator with_zero{4, 2, 0, -1, 1, 1, 2, 3};
  EXPECT_TRUE(std::isnan(relative_fit(with_zero, Decay::cosh, {1, 4}).mass));
  EXPECT_TRUE(std::isnan(relative_fit(with_zero, Decay::forward, {3, 4}).mass));
}

// With independent noise of relative size s on n files, the slope of log C over slices t has the
// error s / sqrt(n sum (t - mean t)^2).
TEST(HadronAnalysis, GivesTheErrorThatTheNoiseImplies) {
  constexpr int files = 200;
  constexpr double noise = 0.05;
  std::mt19937_64 engine(1);
  std::vector<HadronCorrelators> ensemble;
  for (int file = 0; file < files; ++file) {
    Correlator values = cosh_states(24, 1.2);
    for (double& value : values) value *= engine() % 2 == 0 ? 1 + noise : 1 - noise;
    ensemble.push_back({{Channel::pion, values}});
  }
  const HadronMass pion = analyse_hadrons(ensemble, {}, {FitRange{2, 6}}).masses.at(Channel::pion);
  const double expected = noise / std::sqrt(files * 10.0);
  EXPECT_NEAR(pion.mass.error, expected, 0.15 * expected);
  EXPECT_NEAR(pion.mass.value, 1.2, 4 * expected);
  EXPECT_LT(pion.fit.chi2, 20);
  EXPECT_NEAR(pion.effective[3].error, noise * std::sqrt(2.0 / files), 1e-3);
}

TEST(HadronAnalysis, KeepsTheNucleonFromItsBackwardPartner) {
  Correlator nucleon;
  for (int t = 0; t < 16; ++t) nucleon.push_back(t <= 8 ? std::exp(-0.9 * t) : -1);
  const HadronCorrelators file{{Channel::pion, cosh_states(16, 0.5)}, {Channel::nucleon, nucleon}};
  const HadronMass found =
      analyse_hadrons({file, file}, {}, {FitRange{4, 12}}).masses.at(Channel::nucleon);
  EXPECT_EQ(found.range.last, 8);
  EXPECT_NEAR(found.mass.value, 0.9, 1e-9);
  EXPECT_TRUE(std::isnan(found.effective[8].value));
  const HadronAnalysis beyond = analyse_hadrons({file}, {}, {FitRange{11, 14}});
  EXPECT_TRUE(std::isnan(beyond.masses.at(Channel::nucleon).mass.value));
  EXPECT_THROW(analyse_hadrons({file}, {}, {FitRange{4, 16}}), InputError);
}

// Near an open boundary a pion falls like sinh(m (wall - t)), wherever the wall seems to be.
TEST(HadronAnalysis, FitsThePionWithItsReflectionOnEitherSideOfTheSource) {
  constexpr int times = 48;
  for (const int source_time : {1, 20, 46}) {
    Correlator pion;
    for (int t = 0; t < times; ++t) {
      const int slice = (source_time + t) % times;
      const int from_wall = slice >= source_time ? times - 1 - slice : slice;
      pion.push_back(std::sinh(0.1 * (from_wall + 1.7)));
    }
    const HadronMass found =
        analyse_hadrons({{{Channel::pion, pion}}}, {}, {.open_source_time = source_time})
            .masses.at(Channel::pion);
    EXPECT_NEAR(found.mass.value, 0.1, 1e-8) << source_time;
    EXPECT_EQ(found.describes_data, true);
  }
}

// Fields differ mostly by a common factor, so each slice's own error hides a second state.
TEST(HadronAnalysis, SeesAPoorFitThroughCorrelatedErrors) {
  const auto fit_with = [](double excited) {
    std::mt19937_64 engine(1);
    const auto around_one = [&](double width) { return engine() % 2 == 0 ? 1 + width : 1 - width; };
    std::vector<HadronCorrelators> ensemble;
    for (int file = 0; file < 50; ++file) {
      Correlator values = cosh_states(24, 0.5);
      const double common = around_one(0.5);
      for (int t = 0; t < 24; ++t) {
        values[t] = (values[t] + excited * cosh_states(24, 0.9)[t]) * common * around_one(0.02);
      }
      ensemble.push_back({{Channel::pion, values}});
    }
    return analyse_hadrons(ensemble, {}, {}).masses.at(Channel::pion);
  };
  EXPECT_EQ(fit_with(0).describes_data, true);
  const HadronMass poor = fit_with(3);
  EXPECT_LT(poor.fit.chi2, poor.degrees_of_freedom());
  EXPECT_EQ(poor.describes_data, false);
}

}  // namespace
}  // namespace wcg
