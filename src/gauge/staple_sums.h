#pragma once

#include "lattice/backend.h"

namespace wcg {

/// For each link along mu, with nu = mu ^ across and fields of links of 18 reals:
///
///     upper first_nu(x) middle_mu(x + nu) last_nu(x + mu)^dagger
///   + lower first_nu(x - nu)^dagger middle_mu(x - nu) last_nu(x - nu + mu) + own middle_mu(x)
///
/// Smearing is made of these, and so is its derivative by any of the three fields.
struct Staples {
  /// 1, 2 or 3.
  int across;
  const Field& first;
  const Field& middle;
  const Field& last;
  double upper = 1;
  double lower = 1;
  double own = 0;
  /// 3 leaves out the staples with a step in time.
  int directions = dimensions;
};

/// sum <- staples + weight start. `start` may be `sum`, and with no weight may hold anything.
void add_staples_to(Field& sum, const Staples& staples, double weight, const Field& start);

const Kernel& staple_sum_kernel();

}  // namespace wcg
