#include <gmock/gmock.h>

#include "analysis/hadron_analysis.h"
#include "cpu/backend.h"
#include "gauge/gauge_transformation.h"
#include "gauge/smearing.h"
#include "lattice/gamma.h"
#include "measure/hadron_measurement.h"
#include "measure/nucleon.h"
#include "measure/wuppertal.h"
#include "support/contexts.h"
#include "support/free_hadrons.h"
#include "support/problems.h"

namespace wcg {
namespace {

const Action wilson_quark{.kappa = 0.11};
const Action twisted_quark{.kind = ActionKind::twisted, .kappa = 0.11, .mu = 0.3};
const Action staggered_quark{.kind = ActionKind::staggered, .mass = 0.4};

Hadrons hadrons_in(Context& context, const GaugeField& gauge, const Action& action,
                   const HadronSetup& setup, const Goal& goal = {}) {
  Hadrons found;
  HadronMeasurement(context, {.method = Method::cg}, goal, std::make_shared<GaugeField>(gauge),
                    {action}, setup)
      .measure(setup.sources[0], {{0, 0}},
               {[&](QuarkPair, const Hadrons& hadrons) { found = hadrons; }});
  return found;
}

Hadrons hadrons_on_host(const GaugeField& gauge, const Action& action,
                        const HadronSetup& setup = {}, const Goal& goal = {}) {
  Context context(test::on_cpu);
  return hadrons_in(context, gauge, action, setup, goal);
}

test::NamedCorrelators by_name(const Hadrons& hadrons) {
  test::NamedCorrelators named;
  for (const auto& [channel, values] : hadrons.correlators) named[name(channel)] = values;
  return named;
}

double hadron_deviation(const Hadrons& found, const Hadrons& expected) {
  return test::largest_deviation(by_name(found), by_name(expected));
}

TEST(Hadrons, MatchTheFreeFieldInMomentumSpace) {
  const Geometry geometry({4, 2, 6, 6});
  for (const Action& action : {wilson_quark, twisted_quark}) {
    const Hadrons found = hadrons_on_host(GaugeField::unit(geometry), action);
    const auto expected = test::free_hadrons(geometry.extents(), action.kappa, action.mu);
    EXPECT_LT(test::largest_deviation(by_name(found), expected), 1e-9) << to_string(action);
    for (const char* channel : {"pion", "rho", "scalar", "axial", "nucleon"}) {
      EXPECT_GT(by_name(found).at(channel)[2], 0) << channel;
    }
  }
}

TEST(Hadrons, AreGaugeInvariantWithSmearing) {
  const Geometry geometry({4, 2, 2, 4});
  const GaugeField gauge = GaugeField::random(geometry, 3);
  const GaugeField rotated = GaugeTransformation(geometry, 4)(gauge);
  for (const Action& action : {twisted_quark, staggered_quark}) {
    const HadronSetup setup{.source_steps = 2, .sink_steps = 1};
    const Hadrons original = hadrons_on_host(gauge, action, setup);
    EXPECT_EQ(original.correlators.size(), action.is_staggered() ? 2 : 7);
    EXPECT_LT(hadron_deviation(hadrons_on_host(rotated, action, setup), original), 1e-9);
  }
}

TEST(Hadrons, MoveWithTheirSource) {
  const Geometry geometry({4, 2, 2, 4});
  const Coordinates shift{3, 0, 1, 3};
  const GaugeField gauge = GaugeField::random(geometry, 5);
  GaugeField moved(geometry);
  for (Index index = 0; index < geometry.volume(); ++index) {
    Site target = geometry.site(index);
    for (int mu = 0; mu < dimensions; ++mu) target = geometry.neighbour(target, mu, shift[mu]);
    for (int mu = 0; mu < dimensions; ++mu) moved.link(target.index, mu) = gauge.link(index, mu);
  }
  const Action periodic{.kappa = 0.11, .boundary = Boundary::periodic};
  for (const Action& action : {wilson_quark, periodic, staggered_quark}) {
    const Hadrons found = hadrons_on_host(moved, action, {.sources = {{.position = shift}}});
    EXPECT_LT(hadron_deviation(found, hadrons_on_host(gauge, action)), 1e-9) << to_string(action);
  }
}

// Quarks from a wall are at rest, with the energy E = log(1 + m).
TEST(Hadrons, OfFreeQuarksAtRestHaveTheirKnownMasses) {
  const double mass = 1.5;
  const double energy = std::log(1 + mass);
  const Action action = Action{}.with_mass(mass);
  const Hadrons found = hadrons_on_host(GaugeField::unit(Geometry({2, 2, 2, 32})), action,
                                        {.sources = {Source::parse("wall:29")}, .sink_steps = 2});
  const HadronAnalysis analysis = analyse_hadrons({found.correlators}, action, {FitRange{3, 6}});
  EXPECT_NEAR(analysis.masses.at(Channel::pion).mass.value, 2 * energy, 1e-8);
  EXPECT_NEAR(analysis.masses.at(Channel::rho).effective[20].value, 2 * energy, 1e-8);
  EXPECT_NEAR(analysis.masses.at(Channel::nucleon).mass.value, 3 * energy, 1e-8);
  EXPECT_NEAR(analysis.quark_masses.at(Channel::a4_pion).mass.value, std::sinh(2 * energy) / 2,
              1e-8);
  EXPECT_NEAR(analysis.quark_masses.at(Channel::a4_pion).by_time[27].value,
              std::sinh(2 * energy) / 2, 1e-8);
}

TEST(Hadrons, HaveAPcacMassThatIgnoresSmearingAtTheSink) {
  const GaugeField gauge = GaugeField::random(Geometry({4, 2, 2, 4}), 6);
  const auto analysed = [&](int steps) {
    const Hadrons found = hadrons_on_host(gauge, wilson_quark, {.sink_steps = steps});
    return analyse_hadrons({found.correlators}, wilson_quark, {});
  };
  const HadronAnalysis local = analysed(0);
  const HadronAnalysis smeared = analysed(3);
  EXPECT_EQ(smeared.quark_masses.at(Channel::a4_pion).mass.value,
            local.quark_masses.at(Channel::a4_pion).mass.value);
  EXPECT_LT(smeared.correlators.at(Channel::pion)[2].value,
            local.correlators.at(Channel::pion)[2].value / 2);
}

TEST(Hadrons, WithBothSinksAreThoseOfTwoRuns) {
  const GaugeField gauge = GaugeField::random(Geometry({4, 2, 2, 4}), 6);
  const auto measured = [&](int steps, bool both) {
    return hadrons_on_host(
        gauge, twisted_quark,
        {.source_steps = 1, .sink_steps = steps, .both_sinks = both, .momenta = {{1, 0, 0}}});
  };
  const Hadrons both = measured(2, true);
  const Hadrons smeared = measured(2, false);
  const Hadrons local = measured(0, false);
  for (const Channel hadron : {Channel::pion, Channel::rho, Channel::axial, Channel::nucleon}) {
    EXPECT_EQ(both.correlators.at(hadron), smeared.correlators.at(hadron));
    EXPECT_EQ(both.correlators.at(with_local_sink(hadron)), local.correlators.at(hadron));
  }
  auto joined = smeared.mesons;
  joined.insert(joined.end(), local.mesons.begin(), local.mesons.end());
  EXPECT_EQ(both.mesons, joined);
}

// Broad smearing leaves free quarks little but the momenta k and -k.
TEST(Hadrons, SmearedWithAMomentumMoveWithTwiceThat) {
  const HadronSetup setup{.source_steps = 20,
                          .sink_steps = 20,
                          .smearing_momentum = {1, 0, 0},
                          .momenta = {{2, 0, 0}, {-2, 0, 0}}};
  const Hadrons found =
      hadrons_on_host(GaugeField::unit(Geometry({6, 2, 2, 4})), wilson_quark, setup);
  const auto pion = [&](int momentum) { return found.mesons.at(momentum)[0][1]; };
  EXPECT_GT(pion(1), 100 * std::abs(pion(0)));
  EXPECT_GT(pion(1), 100 * std::abs(pion(2)));
}

TEST(Hadrons, FromStochasticWallsApproachTheMeanOfAllPoints) {
  const Geometry geometry({4, 2, 2, 4});
  const auto gauge = test::smooth_gauge(geometry);
  for (const Action& action : {wilson_quark, staggered_quark}) {
    const int spacing = smearing_reach(action.spins());
    std::vector<Hadrons> points;
    for (Index n = 0; n < geometry.slice_volume(); ++n) {
      const Coordinates x = geometry.site(geometry.slice_volume() + n).x;
      if ((x[0] | x[1] | x[2]) % spacing == 0)
        points.push_back(hadrons_on_host(
            *gauge, action, {.sources = {{.position = x}}, .mesons_only = true}, {1e-6}));
    }
    std::vector<HadronCorrelators> walls;
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
      const HadronSetup setup{.sources = {Source::parse("z4:1")}, .seed = seed};
      walls.push_back(hadrons_on_host(*gauge, action, setup, {1e-6}).correlators);
    }
    for (const Channel channel : {Channel::pion, Channel::rho}) {
      const Estimate found = jackknife_means(samples_of(walls, {channel}))[2];
      EXPECT_NEAR(found.value, mean_of(points).correlators.at(channel)[2], 3.5 * found.error);
      EXPECT_LT(found.error, 0.15 * std::abs(found.value));
    }
  }
}

TEST(Hadrons, FromAWallInCoulombGaugeAreGaugeInvariant) {
  const Geometry geometry({4, 2, 2, 4});
  // So smooth a field has no Gribov copies.
  const auto links = copy_on(test::host_context().host(geometry), *test::smooth_gauge(geometry));
  smear_links(*links, LinkSmearing::parse("ape:0.5:3"));
  const GaugeField gauge = GaugeField::of(*links);
  const GaugeField rotated = GaugeTransformation(geometry, 4)(gauge);
  HadronSetup setup{.sources = {Source::parse("wall:1")}};
  const auto change = [&] {
    return hadron_deviation(hadrons_on_host(rotated, wilson_quark, setup),
                            hadrons_on_host(gauge, wilson_quark, setup));
  };
  EXPECT_GT(change(), 0.1);
  setup.gauge = {GaugeCondition::coulomb, 1e-22};
  EXPECT_LT(change(), 1e-8);
}

TEST(Hadrons, AreTheSameWhereverTheyAreSmearedAndContracted) {
  const auto gauge = test::smooth_gauge();
  HadronSetup setup{.sources = {Source::parse("point:1,2,3,5")},
                    .source_steps = 2,
                    .sink_steps = 3,
                    .spatial_links = LinkSmearing::parse("stout:0.1", true),
                    .both_sinks = true};
  if (test::cpu_cases_only) setup.sink_steps = 1;
  const Hadrons expected = hadrons_on_host(*gauge, wilson_quark, setup);
  // All but j5q.
  EXPECT_EQ(expected.correlators.size(), names_of(Channel{}).size() - 1);
  for (Context& context : test::shader_contexts()) {
    setup.precision = context.has_doubles() ? Precision::double_ : Precision::single;
    EXPECT_LT(hadron_deviation(hadrons_in(context, *gauge, wilson_quark, setup), expected),
              context.has_doubles() ? 1e-9 : 1e-5)
        << context.name();
  }
}

// A slice that only just meets the tolerance can lose it when its neighbour is refined.
TEST(Hadrons, MeetTheToleranceOnEverySliceWhereverItLies) {
  for (const auto& [seed, tolerance] : {std::pair{1, 1e-7}, {2, 1e-5}, {10, 1e-5}}) {
    const GaugeField gauge = GaugeField::random(Geometry({2, 2, 2, 12}), seed);
    const Hadrons found = hadrons_on_host(gauge, {.kappa = 0.24}, {}, {tolerance});
    EXPECT_LE(found.true_residual, tolerance);
    EXPECT_THAT(found.inexact_slices, testing::IsEmpty()) << tolerance;
  }
}

TEST(Hadrons, NameTheSlicesThatTheyCouldNotRefine) {
  const GaugeField gauge = GaugeField::unit(Geometry({2, 2, 2, 48}));
  const HadronSetup setup{.sources = {Source::parse("point:0,0,0,20")}};
  const Hadrons found = hadrons_on_host(gauge, {.kappa = 0.02}, setup, {.max_iterations = 8});
  EXPECT_FALSE(found.converged());
  EXPECT_THAT(found.inexact_slices, testing::IsSupersetOf({10, 38}));
  EXPECT_THAT(found.inexact_slices, testing::Not(testing::Contains(0)));
}

TEST(Hadrons, NameTheSlicesThatUnderflow) {
  const GaugeField gauge = GaugeField::unit(Geometry({2, 2, 2, 32}));
  const Hadrons found = hadrons_on_host(gauge, {.kind = ActionKind::staggered, .mass = 1e12});
  EXPECT_THAT(found.inexact_slices, testing::Contains(16));
  EXPECT_THAT(found.inexact_slices, testing::Not(testing::Contains(8)));
}

TEST(Hadrons, HaveTheSameBitsOnAnyNumberOfThreads) {
  const GaugeField gauge = GaugeField::random(Geometry({2, 2, 4, 4}), 7);
  const int threads = thread_count();
  set_thread_count(1);
  const Hadrons serial = hadrons_on_host(gauge, wilson_quark);
  set_thread_count(3);
  const Hadrons threaded = hadrons_on_host(gauge, wilson_quark);
  set_thread_count(threads);
  EXPECT_EQ(threaded.correlators, serial.correlators);
}

// Neither gauge invariance nor the free field would notice two quark lines with their colours
// exchanged.
TEST(Nucleon, IsTheSumOverWickContractions) {
  const Geometry geometry({2, 2, 2, 2});
  const QuarkField up = make_source({Source::Kind::gaussian}, geometry, 4, 1, 12);
  const QuarkField down = make_source({Source::Kind::gaussian}, geometry, 4, 2, 12);
  const SpinMatrix cg5 = gamma(1) * gamma(3) * gamma5();
  const SpinMatrix projector = (SpinMatrix::Identity() + gamma(3)) / 2;

  /// A term of epsilon_abc (C gamma5)_alpha,beta, with each quark numbered 3 * spin + colour.
  struct Term {
    Complex weight;
    int u;
    int d;
    int third_colour;
  };
  std::vector<Term> terms;
  for (int u = 0; u < 12; ++u) {
    for (int d = 0; d < 12; ++d) {
      if (u % 3 == d % 3 || cg5(u / 3, d / 3) == 0.0) continue;
      const double epsilon = (u + 1) % 3 == d % 3 ? 1 : -1;
      terms.push_back({epsilon * cg5(u / 3, d / 3), u, d, 3 - u % 3 - d % 3});
    }
  }

  Complex sum = 0;
  for (Index index = 0; index < geometry.slice_volume(); ++index) {
    const auto line = [&](const QuarkField& quark, int to, int from) {
      return quark.at(geometry.site(index), to / 3, to % 3, from);
    };
    for (const Term& to : terms) {
      for (const Term& from : terms) {
        for (int spins = 0; spins < 16; ++spins) {
          const int third_to = spins / 4 * 3 + to.third_colour;
          const int third_from = spins % 4 * 3 + from.third_colour;
          sum += to.weight * std::conj(from.weight) * projector(spins % 4, spins / 4) *
                 line(down, to.d, from.d) *
                 (line(up, to.u, from.u) * line(up, third_to, third_from) -
                  line(up, to.u, third_from) * line(up, third_to, from.u));
        }
      }
    }
  }
  cpu::Backend host(geometry);
  EXPECT_NEAR(contract_nucleon(host, up, down, 0, wilson_quark)[0], sum.real(),
              1e-11 * std::abs(sum));
}

TEST(Wuppertal, DampsAPlaneWaveByItsDistanceFromTheMomentum) {
  const Geometry geometry({6, 4, 2, 2});
  const double alpha = 0.4;
  const std::array p{M_PI / 3, M_PI / 2, 0.0};
  const auto wave = [&](const Site& site) {
    return std::polar(1.0 + site.x[3], p[0] * site.x[0] + p[1] * site.x[1]);
  };
  for (const int spins : {1, 4}) {
    QuarkField quarks(geometry, spins, 2);
    for (Index i = 0; i < geometry.volume(); ++i) {
      quarks.at(geometry.site(i), spins - 1, 2, 1) = wave(geometry.site(i));
    }
    cpu::Backend host(geometry);
    const auto resident = copy_on(host, quarks);
    const std::array k{0.7, -0.4, 0.2};
    smear_wuppertal(*resident, *copy_on(host, GaugeField::unit(geometry)),
                    {3, alpha, k, smearing_reach(spins)});
    copy(*resident, quarks);

    double hopping = 0;
    for (int i = 0; i < 3; ++i)
      hopping +=
          2 * std::cos(smearing_reach(spins) * (p[i] - 2 * M_PI * k[i] / geometry.extent(i)));
    const double damping = std::pow((1 + alpha * hopping) / (1 + 6 * alpha), 3);
    for (Index i = 0; i < geometry.volume(); ++i) {
      const Site site = geometry.site(i);
      EXPECT_LT(std::abs(quarks.at(site, spins - 1, 2, 1) - damping * wave(site)), 1e-14);
    }
    EXPECT_EQ(quarks.norm(0), 0);
  }
}

}  // namespace
}  // namespace wcg
