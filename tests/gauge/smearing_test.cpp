#include "gauge/smearing.h"

#include <gtest/gtest.h>

#include <numbers>

#include "gauge/gauge_fixing.h"
#include "gauge/gauge_transformation.h"
#include "gauge/wilson_loops.h"
#include "lattice/eigen_views.h"
#include "lattice/gauge_observables.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "verify/verification.h"

namespace wcg {
namespace {

GaugeField smeared(const GaugeField& gauge, const LinkSmearing& smearing,
                   Context& context = test::host_context()) {
  const auto links = copy_on(context.backend(gauge.geometry()), gauge);
  smear_links(*links, smearing);
  return GaugeField::of(*links);
}

std::vector<LinkSmearing> each_smearing() {
  return {LinkSmearing::parse("stout:0.12:2"), LinkSmearing::parse("ape:0.5"),
          LinkSmearing::parse("hyp"), LinkSmearing::parse("stout:0.2", true),
          LinkSmearing::parse("hyp:0.6,0.3", true)};
}

TEST(Smearing, IsCovariantAndSmoothsWithinSu3) {
  const GaugeField gauge = *test::smooth_gauge();
  const GaugeTransformation g(gauge.geometry(), 2);
  for (const LinkSmearing& smearing : each_smearing()) {
    const GaugeField found = smeared(gauge, smearing);
    EXPECT_LT(site_difference(smeared(g(gauge), smearing), g(found)), 1e-12) << to_string(smearing);
    EXPECT_GT(plaquette(found).spatial, plaquette(gauge).spatial + 0.1);
    EXPECT_LT(third_row_defect(found), 1e-14);
    EXPECT_EQ(found.link(9, time_direction) == gauge.link(9, time_direction), smearing.spatial);
  }
}

TEST(Smearing, IsTheSameInBothStagesAndKeepsABoundaryOpen) {
  const GaugeField gauge = test::opened(*test::smooth_gauge());
  for (const LinkSmearing& smearing : each_smearing()) {
    const GaugeField expected = smeared(gauge, smearing);
    for (Context& context : test::shader_contexts()) {
      const GaugeField found = smeared(gauge, smearing, context);
      EXPECT_LT(site_difference(found, expected), context.has_doubles() ? 1e-13 : 1e-5)
          << to_string(smearing);
      EXPECT_TRUE(has_open_boundary(found));
    }
  }
}

TEST(Smearing, ByHypWithoutInnerLevelsIsApe) {
  const GaugeField gauge = *test::smooth_gauge();
  for (const bool spatial : {false, true}) {
    EXPECT_LT(site_difference(smeared(gauge, LinkSmearing::parse(
                                                 spatial ? "hyp:0.6,0" : "hyp:0.6,0,0", spatial)),
                              smeared(gauge, LinkSmearing::parse("ape:0.6", spatial))),
              1e-13);
  }
}

// That is the point of HYP: a link feels only the hypercubes that it lies on.
TEST(Smearing, ByHypInSpaceStaysWithinTheCubesOfALink) {
  const Geometry geometry({6, 6, 6, 2});
  GaugeField gauge = GaugeField::unit(geometry);
  gauge.link(0, 0) = test::smooth_gauge()->link(0, 0);
  const GaugeField found = smeared(gauge, LinkSmearing::parse("hyp:0.7,0.6", true));
  const auto change_at = [&](const Coordinates& x) {
    return (matrix(found.link(geometry.site(x).index, 0)) - ColourMatrix::Identity()).norm();
  };
  EXPECT_GT(change_at({0, 1, 1, 0}), 1e-3);
  for (const Coordinates& x : {Coordinates{0, 2, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}})
    EXPECT_LT(change_at(x), 1e-14);
}

/// From the definition, link by link.
double mean_squared_divergence(const GaugeField& gauge, int directions) {
  const Geometry& geometry = gauge.geometry();
  double sum = 0;
  for (Index index = 0; index < geometry.volume(); ++index) {
    ColourMatrix d = ColourMatrix::Zero();
    for (int mu = 0; mu < directions; ++mu) {
      d += matrix(gauge.link(index, mu)) -
           matrix(gauge.link(geometry.neighbour(geometry.site(index), mu, -1).index, mu));
    }
    d -= ColourMatrix(d.adjoint());
    sum += (d - d.trace() / 3.0 * ColourMatrix::Identity()).squaredNorm();
  }
  return sum / static_cast<double>(3 * geometry.volume());
}

TEST(GaugeFixing, MeetsItsConditionAndKeepsThePlaquetteEverywhere) {
  const GaugeField gauge = GaugeTransformation(test::small_lattice, 1)(*test::smooth_gauge());
  for (Context& context : test::all_contexts()) {
    for (const auto& [condition, directions] :
         {std::pair(GaugeCondition::coulomb, 3), {GaugeCondition::landau, 4}}) {
      const auto links = copy_on(context.precise(gauge.geometry()), gauge);
      const FixedGauge fixed = find_gauge(*links, {condition}, context.rough(gauge.geometry()));
      transform_links(*fixed.transformation, *links);
      const GaugeField found = GaugeField::of(*links);
      EXPECT_LT(fixed.theta, 1e-14);
      EXPECT_NEAR(mean_squared_divergence(found, directions) / fixed.theta, 1, 1e-4)
          << context.name();
      EXPECT_NEAR(plaquette(found).mean(), plaquette(gauge).mean(), 1e-14);
      EXPECT_LT(unitarity_defect(found), 1e-14);
    }
  }
}

TEST(GaugeFixing, EndsInDoublePrecisionHoweverFewSweepsItHas) {
  for (Context& context : test::shader_contexts()) {
    const GaugeField gauge = *test::smooth_gauge();
    const auto links = copy_on(context.precise(gauge.geometry()), gauge);
    const auto fix = [&](double tolerance, Index sweeps) {
      const GaugeFixing fixing{GaugeCondition::landau, tolerance, sweeps};
      transform_links(*find_gauge(*links, fixing, context.rough(gauge.geometry())).transformation,
                      *links);
    };
    fix(10, 1);
    EXPECT_LT(unitarity_defect(GaugeField::of(*links)), 1e-14);
    fix(1e-16, 1000);
    EXPECT_NO_THROW(fix(1e-14, 10));
  }
}

TEST(GaugeFixing, UndoesATransformationOfTheUnitField) {
  const Geometry geometry({4, 4, 4, 4});
  const auto links = copy_on(test::host_context().backend(geometry),
                             GaugeTransformation(geometry, 1)(GaugeField::unit(geometry)));
  EXPECT_NEAR(find_gauge(*links, {GaugeCondition::landau}).functional, 1, 1e-12);
  EXPECT_THROW(find_gauge(*links, {GaugeCondition::landau, 1e-14, 3}), NumericalError);
}

// Over-relaxation at its best takes of the order of L sweeps, and plain relaxation L^2.
TEST(GaugeFixing, IsQuickOnALongLattice) {
  const Geometry geometry({32, 2, 2, 2});
  GaugeField gauge = GaugeField::unit(geometry);
  for (Index n = 0; n < geometry.volume(); ++n) {
    const double angle = 0.1 * std::sin(std::numbers::pi * geometry.site(n).x[0] / 16);
    Link& link = gauge.links()[dimensions * n];
    link[0] = link[4] = std::polar(1.0, angle);
    link[8] = std::polar(1.0, -2 * angle);
  }
  const auto links = copy_on(test::host_context().backend(geometry), gauge);
  const FixedGauge fixed = find_gauge(*links, {GaugeCondition::coulomb});
  EXPECT_NEAR(fixed.functional, 1, 1e-11);
  EXPECT_LT(fixed.sweeps, 25 * geometry.extent(0));
}

// In a constant abelian field, a loop's phase is the flux through it.
TEST(WilsonLoops, MeasureTheFluxOfAConstantField) {
  const Geometry& geometry = test::small_lattice;
  GaugeField gauge = GaugeField::unit(geometry);
  const double flux = 2 * M_PI / geometry.extent(time_direction);
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Complex phase = std::polar(1.0, flux * geometry.site(index).x[time_direction]);
    matrix(gauge.link(index, 1)).diagonal() << phase, std::conj(phase), 1;
  }
  gauge = GaugeTransformation(geometry, 1)(gauge);
  for (Context& context : test::all_contexts()) {
    const auto links = copy_on(context.backend(geometry), gauge);
    const WilsonLoops temporal = temporal_loops(*links, 3);
    const double tolerance = links->type().precision() == Precision::double_ ? 1e-13 : 1e-5;
    for (int n = 0; n < 9; ++n) {
      const int area = (n / 3 + 1) * (n % 3 + 1);
      EXPECT_NEAR(temporal[n / 3][n % 3], (7 + 2 * std::cos(flux * area)) / 9, tolerance)
          << context.name();
    }
    EXPECT_NEAR(spatial_loops(*links, 2)[1][0], 1, tolerance);
  }
}

TEST(WilsonLoops, LeaveOutThoseAcrossAnOpenBoundary) {
  const auto links =
      copy_on(test::host_context().backend(test::small_lattice), test::opened(*test::unit_gauge()));
  EXPECT_NEAR(temporal_loops(*links, 3, true)[1][2], 1, 1e-14);
}

}  // namespace
}  // namespace wcg
