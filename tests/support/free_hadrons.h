#pragma once

#include <map>
#include <string>
#include <vector>

#include "lattice/geometry.h"

namespace wcg::test {

using NamedCorrelators = std::map<std::string, std::vector<double>>;

/// Point-source correlators of free Wilson or twisted-mass quarks, antiperiodic in time. They come
/// from the propagator in momentum space and Wick's theorem, in the Dirac basis, and share no code
/// with the product. Far time slices keep their full relative precision.
NamedCorrelators free_hadrons(const Extents& extents, double kappa, double mu = 0);

/// The largest difference on any slice of any channel of `expected`, relative to the size of the
/// propagators there.
double largest_deviation(const NamedCorrelators& found, const NamedCorrelators& expected);

}  // namespace wcg::test
