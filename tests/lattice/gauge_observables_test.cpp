#include "lattice/gauge_observables.h"

#include <gtest/gtest.h>

#include <numbers>

#include "lattice/eigen_views.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

const Geometry uneven_lattice({4, 6, 2, 8});

Link phase_link(double angle) {
  return {std::polar(1.0, angle), 0, 0, 0, std::polar(1.0, -angle), 0, 0, 0, 1};
}

TEST(GaugeObservables, AreOneOnTheUnitField) {
  const GaugeObservables unit = gauge_observables(GaugeField::unit(uneven_lattice));
  EXPECT_EQ(unit.plaquette.spatial, 1);
  EXPECT_EQ(unit.plaquette.temporal, 1);
  EXPECT_EQ(unit.link_trace, 1);
  EXPECT_EQ(unit.polyakov_loop, Complex(1));
  EXPECT_EQ(unit.unitarity_defect, 0);
}

TEST(GaugeObservables, SeeAConstantElectricFieldInTheTemporalPlaquetteOnly) {
  const double flux = 2 * std::numbers::pi / uneven_lattice.extent(1);
  GaugeField field = GaugeField::unit(uneven_lattice);
  for (Index i = 0; i < uneven_lattice.volume(); ++i) {
    field.link(i, time_direction) = phase_link(flux * uneven_lattice.site(i).x[1]);
  }
  const double in_its_plane = (1 + 2 * std::cos(flux)) / 3;
  EXPECT_NEAR(plaquette(field).spatial, 1, 1e-14);
  EXPECT_NEAR(plaquette(field).temporal, (2 + in_its_plane) / 3, 1e-14);
}

TEST(GaugeObservables, PolyakovLoopTurnsWithACentreTransformation) {
  const Complex centre = std::polar(1.0, 2 * std::numbers::pi / 3);
  GaugeField field = GaugeField::random(uneven_lattice, 1);
  const GaugeObservables before = gauge_observables(field);
  for (Index i = 0; i < uneven_lattice.slice_volume(); ++i) {
    matrix(field.link(i, time_direction)) *= centre;
  }
  EXPECT_LT(std::abs(polyakov_loop(field) - centre * before.polyakov_loop), 1e-14);
  EXPECT_NEAR(plaquette(field).mean(), before.plaquette.mean(), 1e-14);
}

TEST(GaugeObservables, LoopsAreGaugeInvariant) {
  GaugeField field = GaugeField::random(uneven_lattice, 2);
  const GaugeObservables before = gauge_observables(field);
  for (Index i = 0; i < uneven_lattice.volume(); ++i) {
    const Link g = SiteRandom(3, RandomUse::gauge_transformation, i).su3();
    for (int mu = 0; mu < dimensions; ++mu) {
      const Index behind = uneven_lattice.neighbour(uneven_lattice.site(i), mu, -1).index;
      matrix(field.link(i, mu)) = matrix(g) * matrix(field.link(i, mu));
      matrix(field.link(behind, mu)) *= matrix(g).adjoint();
    }
  }
  const GaugeObservables after = gauge_observables(field);
  EXPECT_NEAR(after.plaquette.spatial, before.plaquette.spatial, 1e-14);
  EXPECT_NEAR(after.plaquette.temporal, before.plaquette.temporal, 1e-14);
  EXPECT_LT(std::abs(after.polyakov_loop - before.polyakov_loop), 1e-14);
  EXPECT_GT(std::abs(after.link_trace - before.link_trace), 1e-6);
}

TEST(GaugeObservables, DefectsFindOneBadLink) {
  GaugeField field = GaugeField::random(uneven_lattice, 4);
  EXPECT_LT(third_row_defect(field), 1e-14);
  field.link(77, 2) = {1, 0, 0, 0, 1, 0, 0, 0, -1};
  EXPECT_LT(unitarity_defect(field), 1e-14);
  EXPECT_EQ(third_row_defect(field), 2);
  field.link(77, 2)[4] = 2;
  EXPECT_EQ(unitarity_defect(field), 3);
  field.link(77, 2)[5] = NAN;
  EXPECT_TRUE(std::isnan(unitarity_defect(field)));
}

}  // namespace
}  // namespace wcg
