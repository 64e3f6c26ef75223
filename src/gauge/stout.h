#pragma once

#include "lattice/backend.h"

namespace wcg {

/// For one step of stout smearing (Morningstar and Peardon, hep-lat/0311018): adds to `sum` the
/// derivative by `links`, as gauge/moving_links.h defines it, of what has `derivative` by their
/// image.
void pull_back_stout(double rho, const Field& links, const Field& derivative, Field& sum);

Kernels stout_kernels();

}  // namespace wcg
