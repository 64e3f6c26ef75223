#pragma once

#include "lattice/backend.h"

namespace wcg {

/// Means of Re tr / 3 of r by t loops, at [r - 1][t - 1].
using WilsonLoops = std::vector<std::vector<double>>;

/// With r in space and t in time, up to `size` each, on links that came from copy_on(). On an
/// `open` field the mean is over the loops that fit between the boundaries.
WilsonLoops temporal_loops(const Field& links, int size, bool open = false);
/// With both in space.
WilsonLoops spatial_loops(const Field& links, int size);

Kernels wilson_loop_kernels();

}  // namespace wcg
