#include "lattice/split.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace wcg {
namespace {

TEST(Split, ChoosesTheLeastSurface) {
  EXPECT_EQ(grid_of_least_surface({16, 16, 16, 32}, 2), (Extents{1, 1, 1, 2}));
  EXPECT_EQ(grid_of_least_surface({64, 8, 8, 8}, 4), (Extents{4, 1, 1, 1}));
  EXPECT_EQ(grid_of_least_surface({6, 8, 8, 8}, 3), (Extents{3, 1, 1, 1}));
  EXPECT_EQ(grid_of_least_surface({4, 4, 4, 4}, 16), (Extents{2, 2, 2, 2}));
  EXPECT_EQ(grid_of_least_surface({32, 32, 32, 32}, 4), (Extents{1, 1, 1, 4}));
}

TEST(Split, FindsNoGridWithOddParts) {
  EXPECT_FALSE(grid_of_least_surface({6, 6, 6, 6}, 2));
  EXPECT_FALSE(grid_of_least_surface({4, 4, 4, 4}, 32));
}

TEST(Split, LeavesALatticeWholeOnOneRank) {
  EXPECT_EQ((Split{.depth = 3}.block_of({4, 6, 8, 10})), Geometry({4, 6, 8, 10}));
  EXPECT_THROW(Split{.grid = parse_grid("1^3x2")}.block_of({4, 4, 4, 4}), InputError);
  EXPECT_THROW(parse_grid("1x0x1x1"), InputError);
}

}  // namespace
}  // namespace wcg
