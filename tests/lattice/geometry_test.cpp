#include "lattice/geometry.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace wcg {
namespace {

TEST(Geometry, ReadsEverySpellingOfALattice) {
  for (const char* text : {"16x16x16x32", "16X16X16X32", "16,16,16,32", "16.16.16.32", "16^3x32"}) {
    EXPECT_EQ(parse_extents(text), (Extents{16, 16, 16, 32})) << text;
  }
  EXPECT_EQ(parse_extents("8^4"), (Extents{8, 8, 8, 8}));
}

TEST(Geometry, RefusesOddZeroAndMalformedExtents) {
  for (const char* text : {"", "4x4x4", "4x4x4x4x4", "4x4x4x5", "4x0x4x4", "-4x4x4x4", "4x4x4x",
                           "4^5", "4^", "axbxcxd", "4x4x4x99999999999"}) {
    EXPECT_THROW(parse_extents(text), InputError) << text;
  }
}

TEST(Geometry, NeighboursWrapAndHaveTheOtherParity) {
  const Geometry geometry({6, 4, 2, 10});
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Site site = geometry.site(index);
    ASSERT_EQ(geometry.site(site.parity(), site.half_index()).index, index);
    for (int mu = 0; mu < dimensions; ++mu) {
      const Site next = geometry.neighbour(site, mu, 3);
      ASSERT_EQ(next.x[mu], (site.x[mu] + 3) % geometry.extent(mu));
      ASSERT_EQ(next.index, geometry.site(next.x).index);
      ASSERT_EQ(next.parity(), opposite(site.parity()));
      ASSERT_EQ(geometry.neighbour(next, mu, -3).index, index);
    }
  }
}

TEST(Geometry, TwoCrossingsOfTheTimeBoundaryCancel) {
  const Geometry geometry({2, 2, 2, 2});
  const Site first = geometry.site(Coordinates{0, 0, 0, 0});
  const Site last = geometry.site(Coordinates{0, 0, 0, 1});
  EXPECT_TRUE(geometry.crosses_time_boundary(first, time_direction, 3));
  EXPECT_FALSE(geometry.crosses_time_boundary(last, time_direction, 3));
  EXPECT_FALSE(geometry.crosses_time_boundary(first, time_direction, -3));
  EXPECT_TRUE(geometry.crosses_time_boundary(last, time_direction, -3));
}

}  // namespace
}  // namespace wcg
