// A term stands for the determinant of W if its energy is phi^dagger W^-1 phi and its refresh gives
// phi the covariance W. Drawn on one field and weighed on another, the energy then grows on average
// by the mean eigenvalue of W / W'. On constant fields, plane waves give those eigenvalues.

#include <gtest/gtest.h>

#include "hmc/quark_terms.h"
#include "hmc/samples.h"

namespace wcg {
namespace {

using Eigenvalue = std::function<double(const test::PlaneWave&)>;

class Weight : public testing::Test {
 protected:
  /// Links in the centre of SU(3) add this to every momentum.
  static constexpr double twist = 2 * std::numbers::pi / 3;

  Weight() {
    for (Link& u : twisted.links()) {
      for (Complex& element : u) element *= std::polar(1.0, twist);
    }
  }

  void expect_weight(ActionTerm& term, Boundary boundary, const Eigenvalue& w) {
    double expected = 0;
    for (Index i = 0; i < geometry.volume(); ++i) {
      expected += w({geometry, i, boundary}) / w({geometry, i, boundary, twist}) / space->volume();
    }
    constexpr int draws = 40;
    double mean = 0;
    double mean_square = 0;
    for (int i = 0; i < draws; ++i) {
      move_to(GaugeField::unit(geometry));
      const double drawn = term.refresh({{}, RandomUse::pseudofermions, i});
      move_to(twisted);
      const double growth = term.energy() / drawn;
      mean += growth / draws;
      mean_square += growth * growth / draws;
    }
    const double error = std::sqrt((mean_square - mean * mean) / (draws - 1));
    EXPECT_GT(std::abs(expected - 1), 15 * error) << term.description();
    EXPECT_NEAR(mean, expected, 3.5 * error) << term.description();
  }

  void move_to(const GaugeField& links) {
    space->set_links(links);
    space->settle();
  }

  Geometry geometry = test::hmc_lattice();
  GaugeField twisted = GaugeField::unit(geometry);
  std::unique_ptr<PhaseSpace> space = std::make_unique<PhaseSpace>(test::host_context(), geometry);
  QuarkContext context{*space};
};

TEST_F(Weight, IsARootOfTheStaggeredDeterminant) {
  for (int flavours = 1; flavours <= 4; ++flavours) {
    Action action = test::staggered_hmc(flavours).action();
    action.boundary = flavours % 2 == 0 ? Boundary::antiperiodic : Boundary::periodic;
    expect_weight(*make_staggered_term(context, action, flavours), action.boundary,
                  [&](const test::PlaneWave& p) {
                    return std::pow(action.mass * action.mass + p.sines, flavours / 4.0);
                  });
  }
}

TEST_F(Weight, IsTheWilsonDeterminantOrARatioOfTwo) {
  const auto schur2 = [](const Action& action, const test::PlaneWave& p) {
    const Complex hop = 2 * action.kappa * Complex(p.cosines, std::sqrt(p.sines));
    return std::norm(1.0 - hop * hop);
  };
  const Action light{.kappa = 0.12};
  const Action heavy{.kappa = 0.08};
  expect_weight(*make_wilson_term(context, light), light.boundary,
                [&](const test::PlaneWave& p) { return schur2(light, p); });
  expect_weight(*make_wilson_term(context, light, heavy), light.boundary,
                [&](const test::PlaneWave& p) { return schur2(light, p) / schur2(heavy, p); });
}

TEST_F(Weight, IsARootOfTheHisqDeterminant) {
  const Action action{.kind = ActionKind::hisq, .mass = 0.4, .naik_epsilon = -0.2};
  // Smearing leaves links in the centre as they are.
  expect_weight(*make_staggered_term(context, action, 2), action.boundary,
                [&](const test::PlaneWave& wave) {
                  double square = action.mass * action.mass;
                  for (const double p : wave.momentum)
                    square += std::pow(1.1 * std::sin(p) - 0.8 / 24 * std::sin(3 * p), 2);
                  return std::sqrt(square);
                });
}

TEST_F(Weight, IsTheDeterminantOfOneCloverFlavourOrOfTwoTwistedOnes) {
  const auto schur2 = [](const Action& action, const test::PlaneWave& p) {
    double product = 1;
    for (const double cosines : {p.cosines, -p.cosines}) {
      product *= std::pow(1 - 2 * action.kappa * cosines, 2) +
                 4 * action.kappa * action.kappa * (p.sines + action.mu * action.mu);
    }
    return product;
  };
  const Action clover{.kind = ActionKind::clover,
                      .kappa = 0.12,
                      .csw = 1.5,
                      .smearing = {.weights = {0.1}, .steps = 2}};
  expect_weight(*make_one_flavour_term(context, clover), clover.boundary,
                [&](const test::PlaneWave& p) { return std::sqrt(schur2(clover, p)); });
  const Action twisted_mass{.kind = ActionKind::twisted, .kappa = 0.14, .csw = 1, .mu = 0.3};
  expect_weight(*make_wilson_term(context, twisted_mass), twisted_mass.boundary,
                [&](const test::PlaneWave& p) { return schur2(twisted_mass, p); });
}

// A constant flux F in one plane gives the clover term the eigenvalues 1 +- kappa csw sin F.
TEST_F(Weight, OfTheCloverTermIsItsDeterminantInAConstantFlux) {
  const double flux = 2 * std::numbers::pi / geometry.extent(2);
  GaugeField links = GaugeField::unit(geometry);
  for (Index i = 0; i < geometry.volume(); ++i) {
    links.link(i, 0)[0] = std::polar(1.0, flux * geometry.site(i).x[2]);
    links.link(i, 0)[4] = std::conj(links.link(i, 0)[0]);
  }
  move_to(links);
  const double split = 0.12 * 1.5 * std::sin(flux);
  for (const double mu : {0.0, 0.7}) {
    const Action action{.kind = mu == 0 ? ActionKind::clover : ActionKind::twisted,
                        .kappa = 0.12,
                        .csw = 1.5,
                        .mu = mu};
    const auto log_square = [&](double value) {
      return std::log(value * value + action.twist() * action.twist());
    };
    const double expected =
        -2 * space->volume() * (log_square(1 + split) + log_square(1 - split) + log_square(1));
    EXPECT_NEAR(make_clover_determinant(context, action, 2)->energy(), expected, 1e-10);
  }
}

// The even sites join each momentum to the one that has pi more in every direction.
TEST_F(Weight, IsTheKernelsDeterminantOverThatOfItsGhosts) {
  constexpr double mu = 2;
  const Action action = test::overlap_hmc().action();
  expect_weight(*make_topology_term(context, action, mu), action.boundary,
                [&](const test::PlaneWave& p) {
                  double ratio = 1;
                  for (const double cosines : {p.cosines, -p.cosines}) {
                    const double kernel2 = std::pow(4 - action.rho - cosines, 2) + p.sines;
                    ratio *= kernel2 / (kernel2 + mu * mu);
                  }
                  return ratio;
                });
}

TEST_F(Weight, WidensItsRationalFunctionWhenTheSpectrumOutgrowsIt) {
  const auto term = make_staggered_term(context, test::staggered_hmc(3, 0.5).action(), 3);
  const auto range_end = [&] {
    const std::string text = term->description();
    return std::stod(text.substr(text.rfind(' ')));
  };
  move_to(GaugeField::unit(geometry));
  term->refresh({{}, RandomUse::pseudofermions});
  EXPECT_EQ(range_end(), 3.25);
  move_to(test::thermal_links());
  term->energy();
  EXPECT_GT(range_end(), 5);
}

}  // namespace
}  // namespace wcg
