#include "lattice/source.h"

#include <gtest/gtest.h>

#include "support/problems.h"

namespace wcg {
namespace {

QuarkField source_named(const char* text, int count = 1) {
  return make_source(Source::parse(text), test::small_lattice, 4, 3, count);
}

TEST(Source, PointHasOneEntryForEachSpinAndColour) {
  const QuarkField b = source_named("point:1,2,3,7", 12);
  const Site site = test::small_lattice.site(Coordinates{1, 2, 3, 7});
  for (int n = 0; n < 12; ++n) {
    EXPECT_EQ(b.at(site, n / 3, n % 3, n), 1.0);
    EXPECT_EQ(b.norm(n), 1);
  }
}

TEST(Source, WallFillsOneTimeSlice) {
  const QuarkField b = source_named("wall:5");
  EXPECT_EQ(b.norm(), 8);
  EXPECT_EQ(b.at(test::small_lattice.site(Coordinates{3, 0, 2, 5}), 0, 0), 1.0);
}

TEST(Source, NoiseHasUnitVarianceAndNoMean) {
  const double count = 12.0 * static_cast<double>(test::small_lattice.volume());
  const QuarkField b = source_named("gaussian");
  Complex sum = 0;
  for (const Complex& value : b.half(Parity::odd).values()) sum += value;
  EXPECT_NEAR(b.norm() * b.norm() / count, 1, 4 / std::sqrt(count));
  EXPECT_LT(std::abs(sum), 4 * std::sqrt(count / 2));
}

TEST(Source, RefusesABadPosition) {
  for (const char* text : {"point:1,2,3", "point:0,0,0,8", "point:-1,0,0,0", "wall:x", "wall:8"}) {
    EXPECT_THROW(source_named(text), InputError) << text;
  }
}

TEST(Source, NormSurvivesExtremeScales) {
  const QuarkField b = source_named("gaussian");
  for (const double scale : {1e-200, 1e200}) {
    EXPECT_NEAR(test::scaled(b, scale, scale).norm() / scale, b.norm(), 1e-12);
  }
}

}  // namespace
}  // namespace wcg
