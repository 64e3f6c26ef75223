#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <optional>

#include "core/names.h"

namespace wcg::gl {

enum class Stage { fragment, compute };

inline Names names_of(Stage /*tag*/) { return {"fragment", "compute"}; }

/// How the compute stage walks over a texture. It changes the speed, never the result.
struct Tiling {
  /// Invocations that fetch together.
  static constexpr int warp_size = 32;

  /// Texels in a work group, which also holds several slices of them: powers of two, and at least a
  /// warp's patch each way.
  glm::ivec2 group{16, 16};
  /// The width of the patch that a warp covers. Textures lie in memory as narrow columns.
  int warp_width = 4;
  /// Groups go down strips of this many texels across, so that rows far apart are still in the
  /// cache when they are needed again; 0 for the whole width.
  int strip = 0;

  glm::ivec2 warp_shape() const { return {warp_width, warp_size / warp_width}; }
  bool operator==(const Tiling&) const = default;
};

/// Where a pass runs: at each texel of a rectangle, once for each slice.
struct Launch {
  Stage stage;
  glm::ivec2 size;
  int slices = 1;
  Tiling tiling{};
  /// The corner of the rectangle, in the fragment stage.
  glm::ivec2 origin{0, 0};
  /// If it is to leave the other slices as they are.
  std::optional<int> only_slice{};
  /// The invocations that share the sum of each texel, as in shaders/gpu/long_sum.glsl.
  int helpers = 1;

  /// Of a work group. If they are not all, the compute stage takes several dispatches.
  int slices_in_group() const {
    int count = only_slice ? 1 : std::min(slices, 16);
    while (slices % count != 0) --count;
    return count;
  }
  /// Whether it is more than a large device runs at once.
  bool is_large() const { return long{size.x} * size.y > 1 << 16; }
};

}  // namespace wcg::gl
