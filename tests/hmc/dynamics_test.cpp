#include <gtest/gtest.h>

#include "hmc/quark_matrix.h"
#include "hmc/quark_terms.h"
#include "hmc/samples.h"
#include "solvers/eigen/lanczos.h"

namespace wcg {
namespace {

RandomStream stream_of(RandomUse use, Index step = 0) { return {{.seed = 7}, use, step}; }

/// Thermal links with fresh momenta and pseudofermions.
struct System {
  System(Context& place, const HmcOptions& options, int steps = 1)
      : space(std::make_unique<PhaseSpace>(place, test::hmc_lattice(), options.action().smearing)),
        order(options.order),
        context{*space, options.goals},
        scales(make_time_scales(context, options, steps)) {
    space->set_links(test::thermal_links());
    space->refresh_momenta(stream_of(RandomUse::momenta));
    space->settle();
    first_energy = space->measurement().kinetic_energy;
    for (const TimeScale& scale : scales) {
      for (const auto& [name, term, work] : scale.terms) {
        first_energy += term->refresh(stream_of(RandomUse::pseudofermions, std::ssize(terms)));
        terms.push_back(term.get());
      }
    }
  }

  double kinetic_energy() const {
    space->settle();
    return space->measurement().kinetic_energy;
  }

  void kick(ActionTerm& term, double factor) const {
    space->kick([&](LinkDerivative& derivative) { term.add_derivative(derivative, factor); });
  }
  void evolve(double time) { integrate(context, scales, order, time); }

  double dh() const {
    double energy = kinetic_energy();
    for (ActionTerm* term : terms) energy += term->energy();
    return energy - first_energy;
  }

  /// Compares the rate of the energy along the momenta with the work that the force does on them.
  void expect_force_of_energy(ActionTerm& term, double tolerance) const {
    SCOPED_TRACE(term.description());
    constexpr double h = 2e-3;
    space->remember();
    const auto energy_at = [&](double time) {
      space->drift(time);
      space->settle();
      const double energy = term.energy();
      space->restore();
      return energy;
    };
    const double rate = (energy_at(h) - energy_at(-h)) / (2 * h);
    kick(term, 1);
    const double before = kinetic_energy();
    kick(term, -2);
    const double after = kinetic_energy();
    kick(term, 1);
    // Projected on random momenta, a force is about as large as its norm.
    const double force_norm = std::sqrt(before + after - 2 * kinetic_energy());
    EXPECT_GT(std::abs(rate), 20 * tolerance * force_norm);
    EXPECT_NEAR((before - after) / 2, rate, tolerance * force_norm);
  }

  std::unique_ptr<PhaseSpace> space;
  int order;
  QuarkContext context;
  std::vector<TimeScale> scales;
  std::vector<ActionTerm*> terms;
  double first_energy;
};

std::vector<HmcOptions> each_algorithm() {
  return {test::staggered_hmc(4), test::staggered_hmc(2), test::wilson_hmc({0.08})};
}

TEST(Force, IsTheGradientOfItsEnergyOnTheHost) {
  std::vector<HmcOptions> cases = each_algorithm();
  cases.push_back(test::staggered_hmc(1));
  cases.push_back(test::staggered_hmc(3));
  cases.push_back(test::wilson_hmc());
  cases.back().quarks[0].action.boundary = Boundary::periodic;
  for (const HmcOptions& options : cases) {
    const System system(test::host_context(), options);
    for (ActionTerm* term : system.terms) system.expect_force_of_energy(*term, 1e-4);
  }
}

TEST(Force, IsTheGradientOfItsEnergyInShaders) {
  for (Context& place : test::shader_contexts()) {
    for (const HmcOptions& options : {test::staggered_hmc(4), test::wilson_hmc()}) {
      const System system(place, options);
      for (ActionTerm* term : system.terms) system.expect_force_of_energy(*term, 5e-4);
    }
  }
}

std::vector<HmcOptions> each_improved_action() {
  return {test::hisq_hmc(), test::with_stout(test::clover_hmc(), 1),
          test::with_stout(test::staggered_hmc(2), 3), test::twisted_hmc(1.5)};
}

TEST(ImprovedForce, IsTheGradientOfItsEnergy) {
  std::vector<HmcOptions> cases = each_improved_action();
  cases.back().hasenbusch = {0.07};
  cases.push_back(test::twisted_hmc(0));
  for (const HmcOptions& options : cases) {
    const System system(test::host_context(), options);
    EXPECT_NEAR(system.dh(), 0, 1e-6);
    for (ActionTerm* term : system.terms) system.expect_force_of_energy(*term, 1e-4);
  }
}

TEST(ImprovedForce, IsReversibleAndTheSameInShaders) {
  constexpr double length = 0.1;
  for (HmcOptions options : each_improved_action()) {
    options.gauge_steps = 1;
    std::optional<GaugeField> end;
    double dh = 0;
    for (Context& place : test::all_contexts()) {
      SCOPED_TRACE(place.name() + ", " + action_text(options));
      System system(place, options);
      system.evolve(length);
      if (!end) {
        end = GaugeField::of(system.space->links());
        dh = system.dh();
        EXPECT_GT(test::largest_difference(*end, test::thermal_links()), 0.1);
      }
      EXPECT_LT(test::largest_difference(system.space->links(), *end), 2e-5);
      EXPECT_NEAR(system.dh(), dh, 1e-3);
      system.evolve(-length);
      EXPECT_LT(test::largest_difference(system.space->links(), test::thermal_links()),
                place.device() ? 5e-6 : 1e-12);
    }
  }
}

TEST(ImprovedForce, ByMultigridIsThatOfCgAndReversibleToItsTolerance) {
  HmcOptions options = test::clover_hmc();
  options.quarks.pop_back();
  options.hasenbusch = {0.05};
  options.gauge_action = GaugeAction::wilson;
  options.goals.force_tolerance = 1e-11;
  System by_cg(test::host_context(), options);
  by_cg.evolve(0.2);
  System system(test::host_context(), options);
  ASSERT_TRUE(system.terms[0]->use_multigrid());
  system.evolve(0.2);
  EXPECT_LT(system.scales[0].terms[0].work.iterations,
            by_cg.scales[0].terms[0].work.iterations / 2);
  EXPECT_LT(test::largest_difference(system.space->links(), by_cg.space->links()), 1e-11);
  system.evolve(-0.2);
  EXPECT_LT(test::largest_difference(system.space->links(), test::thermal_links()), 1e-11);
}

TEST(Force, HoldsForARatioWithATwistedDivisor) {
  System system(test::host_context(), test::wilson_hmc());
  const auto term = make_wilson_term(system.context, {.kappa = 0.13},
                                     Action{.kind = ActionKind::twisted, .kappa = 0.2, .mu = 0.5});
  const double drawn = term->refresh(stream_of(RandomUse::pseudofermions, 9));
  EXPECT_NEAR(term->energy(), drawn, 1e-6);
  system.expect_force_of_energy(*term, 1e-4);
}

TEST(OverlapForce, IsTheGradientOfItsEnergy) {
  const System system(test::host_context(), test::overlap_hmc());
  EXPECT_NEAR(system.dh(), 0, 1e-8);
  for (ActionTerm* term : system.terms) system.expect_force_of_energy(*term, 1e-4);
}

TEST(OverlapForce, IsReversibleAndTheSameInShaders) {
  constexpr double length = 0.1;
  HmcOptions options = test::overlap_hmc();
  options.gauge_steps = 1;
  System host(test::host_context(), options);
  host.evolve(length);
  EXPECT_GT(test::largest_difference(host.space->links(), test::thermal_links()), 0.1);
  host.evolve(-length);
  // The inner solves stop early, where CG's iterate depends on rounding by more than rounding.
  EXPECT_LT(test::largest_difference(host.space->links(), test::thermal_links()), 1e-9);
  EXPECT_NEAR(host.dh(), 0, 1e-6);

  // Where one kick, many times as strong as the momenta, sends the links.
  options.goals.force_tolerance = 1e-4;
  const auto kicked_links = [&](Context& place) {
    const System system(place, options);
    system.kick(*system.terms[0], -50);
    system.space->drift(0.02);
    return GaugeField::of(system.space->links());
  };
  const GaugeField expected = kicked_links(test::host_context());
  EXPECT_GT(test::largest_difference(expected, test::thermal_links()), 0.3);
  for (Context& context : test::shader_contexts()) {
    EXPECT_LT(test::largest_difference(kicked_links(context), expected), 1e-4) << context.name();
  }
}

// Each complex Gaussian number adds 1 to the mean energy, and 1 to its variance.
TEST(Refresh, DrawsWithTheWeightOfTheEnergy) {
  for (const HmcOptions& options : each_algorithm()) {
    const System system(test::host_context(), options);
    EXPECT_NEAR(system.dh(), 0, 1e-6);
    const double volume = system.space->volume();
    const double numbers = options.action().spins() * colours * volume / 2;
    constexpr int draws = 16;
    double quarks = 0;
    double kinetic = 0;
    for (int i = 0; i < draws; ++i) {
      quarks += system.terms[0]->refresh(stream_of(RandomUse::pseudofermions, i)) / draws;
      system.space->refresh_momenta(stream_of(RandomUse::momenta, i));
      kinetic += system.kinetic_energy() / draws;
    }
    EXPECT_NEAR(quarks, numbers, 3.5 * std::sqrt(numbers / draws));
    EXPECT_NEAR(kinetic, 16 * volume, 3.5 * std::sqrt(16 * volume / draws));
  }
}

TEST(Trajectory, IsReversibleAndTheSameInShaders) {
  constexpr double length = 0.25;
  for (const HmcOptions& options : each_algorithm()) {
    System host(test::host_context(), options);
    host.evolve(length);
    const GaugeField end = GaugeField::of(host.space->links());
    const double dh = host.dh();
    const GaugeMeasurement measured = host.space->measurement();
    EXPECT_GT(test::largest_difference(end, test::thermal_links()), 0.3);
    host.evolve(-length);
    EXPECT_LT(test::largest_difference(host.space->links(), test::thermal_links()), 1e-12);
    EXPECT_NEAR(host.dh(), 0, 1e-6);

    for (Context& place : test::shader_contexts()) {
      SCOPED_TRACE(place.name() + ", " + host.terms[0]->description());
      System device(place, options);
      device.evolve(length);
      EXPECT_LT(test::largest_difference(device.space->links(), end), 2e-5);
      EXPECT_NEAR(device.dh(), dh, 1e-3);
      EXPECT_NEAR(device.space->measurement().plaquette, measured.plaquette, 1e-6);
      EXPECT_LT(std::abs(device.space->measurement().polyakov_loop - measured.polyakov_loop), 1e-6);
      device.evolve(-length);
      EXPECT_LT(test::largest_difference(device.space->links(), test::thermal_links()), 5e-6);
      EXPECT_NEAR(device.dh(), 0, 1e-3);
    }
  }
}

TEST(Trajectory, HasAnErrorThatFallsWithTheSquareOfTheStep) {
  for (const HmcOptions& options : each_algorithm()) {
    // That of one trajectory can pass through zero by chance.
    const auto rms_dh = [&](int steps) {
      System system(test::host_context(), options, steps);
      double squares = 0;
      for (int part = 0; part < 4; ++part) {
        system.evolve(0.25);
        squares += std::pow(system.dh(), 2);
      }
      return std::sqrt(squares);
    };
    EXPECT_NEAR(rms_dh(3) / rms_dh(6), 4, 0.2) << action_text(options);
  }
}

TEST(Trajectory, OfFourthOrderIsReversibleAndHasAnErrorThatFallsWithTheFourthPower) {
  HmcOptions options = test::wilson_hmc({0.08});
  options.order = 4;
  options.hasenbusch_steps = {0};
  options.goals.force_tolerance = 1e-10;
  const auto rms_dh = [&](int steps) {
    System system(test::host_context(), options, steps);
    double squares = 0;
    for (int part = 0; part < 2; ++part) {
      system.evolve(0.25);
      squares += std::pow(system.dh(), 2);
    }
    for (int part = 0; part < 2; ++part) system.evolve(-0.25);
    EXPECT_LT(test::largest_difference(system.space->links(), test::thermal_links()), 1e-11);
    return std::sqrt(squares);
  };
  EXPECT_NEAR(rms_dh(2) / rms_dh(4), 16, 2);
}

TEST(Momenta, ShowAForceThatBlewUpAtOneLink) {
  const System system(test::host_context(), test::wilson_hmc());
  EXPECT_FALSE(system.space->has_wild_momentum());
  on_host(system.space->momenta()).values<AlgebraElement>()[7][0] += 15;
  system.space->settle();
  EXPECT_TRUE(system.space->has_wild_momentum());
}

TEST(LargestEigenvalue, MatchesPlaneWavesAndPowerIteration) {
  System system(test::host_context(), test::staggered_hmc(4));
  QuarkMatrix matrix(system.context, Purpose::force, test::staggered_hmc(4, 0.5).action());
  const std::array fields{matrix.make_field(), matrix.make_field()};
  const auto lanczos = [&] {
    fill_with_noise(*fields[0], stream_of(RandomUse::noise));
    VectorSpace space(fields[0]->backend(), fields[0]->type());
    return 0.5 * rough_highest_eigenvalue({space, matrix.schur()}, *fields[0]);
  };
  const double found = lanczos();
  std::array<double, 2> norms{};
  for (int i = 0; i < 200; ++i) {
    const Sums sums = matrix.schur().apply(
        *fields[i % 2], {.result = fields[1 - i % 2].get(), .factor = 0.1, .norm2 = true});
    norms[i % 2] = sums.values().norm2;
  }
  EXPECT_NEAR(found / (5 * std::sqrt(norms[1] / norms[0])), 1, 0.01);

  // mass^2 and the largest sin^2 p in each direction
  system.space->set_links(GaugeField::unit(test::hmc_lattice()));
  EXPECT_NEAR(lanczos(), 0.25 + 1 + 0 + 0.75 + 0.5, 1e-6);
}

}  // namespace
}  // namespace wcg
