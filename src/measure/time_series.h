#pragma once

#include <cstddef>
#include <span>

// Successive values of a Markov chain are correlated, so their errors come from bins.
namespace wcg {

/// The integrated autocorrelation time in steps, summed over a window of six such times (Madras and
/// Sokal). It is 1/2 for independent values, and never less.
double autocorrelation_time(std::span<const double> series);

struct Binning {
  std::size_t size;
  /// If not, the chain is too short for its autocorrelation time, and errors come out too small.
  bool sufficient;
};

/// Up to 100 bins of at least 20 autocorrelation times, but no fewer than 8.
Binning choose_binning(std::size_t length, double autocorrelation_time);

}  // namespace wcg
