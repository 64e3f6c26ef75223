#pragma once

#include <string>
#include <vector>

#include "core/parallel.h"

// What a list of gauge files must be before it can be averaged: in order, and of one ensemble.

namespace wcg {

struct EnsembleMember {
  std::string file;
  double plaquette = 0;
  /// Before any tiling.
  Index sites = 0;
};

/// The positions of the files in the order of the numbers in their names, which is taken for that
/// of their Markov chain.
std::vector<std::size_t> chain_order(const std::vector<EnsembleMember>& members);

double median_plaquette(const std::vector<EnsembleMember>& members);

/// Those whose plaquette lies over five standard deviations from the median.
std::vector<EnsembleMember> outliers_among(const std::vector<EnsembleMember>& members);

}  // namespace wcg
