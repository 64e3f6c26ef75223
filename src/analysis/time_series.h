#pragma once

#include <cstddef>
#include <span>

// Successive values of a Markov chain are correlated, so their errors come from bins.
namespace wcg {

/// The integrated autocorrelation time in steps, with Wolff's window (hep-lat/0306017) at S = 2. It
/// is 1/2 for independent values, and never less.
double autocorrelation_time(std::span<const double> series);
/// The same, but exactly 1/2 unless the correlation stands two standard deviations above noise.
double significant_autocorrelation_time(std::span<const double> series);

struct Binning {
  std::size_t size;
  /// If not, the chain is too short for its autocorrelation time, and errors come out too small.
  bool sufficient;
};

/// Up to 100 bins of at least 20 autocorrelation times, but no fewer than 8.
Binning choose_binning(std::size_t length, double autocorrelation_time);

}  // namespace wcg
