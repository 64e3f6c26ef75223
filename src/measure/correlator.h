#pragma once

#include <functional>
#include <vector>

#include "lattice/geometry.h"

namespace wcg {

/// A number for each time slice, counted from the source's.
using Correlator = std::vector<double>;

/// Adds the terms at one site to `sums`, one for each correlator. It must not throw.
using SiteTerms = std::function<void(const Site& site, double* sums)>;

/// Sums `count` correlators over each time slice, with the same bits on any number of threads.
std::vector<Correlator> sum_over_slices(const Geometry& geometry, int source_time, int count,
                                        const SiteTerms& add_terms);

}  // namespace wcg
