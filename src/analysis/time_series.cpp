#include "analysis/time_series.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace wcg {
namespace {

constexpr double uncorrelated_time = 0.5;

/// The means of blocks of the series, less the mean of all.
std::vector<double> block_deviations(std::span<const double> series, std::size_t block) {
  std::vector<double> means(series.size() / block);
  for (std::size_t i = 0; i < means.size() * block; ++i) {
    means[i / block] += (series[i] - series[0]) / static_cast<double>(block);
  }
  const double mean =
      std::accumulate(means.begin(), means.end(), 0.0) / static_cast<double>(means.size());
  for (double& value : means) value -= mean;
  return means;
}

double autocovariance(std::span<const double> deviations, std::size_t lag) {
  const std::span<const double> later = deviations.subspan(lag);
  return std::inner_product(later.begin(), later.end(), deviations.begin(), 0.0) /
         static_cast<double>(later.size());
}

struct Autocorrelation {
  double time = uncorrelated_time;
  /// Whether independent values would hardly give it.
  bool significant = false;
};

Autocorrelation autocorrelation_of(std::span<const double> series) {
  if (series.size() < 2) return {};
  const double variance = autocovariance(block_deviations(series, 1), 0);

  // Blocking leaves the error of the mean as it is, and bounds the cost of a long window.
  constexpr std::size_t most_blocks = 1 << 15;
  const std::size_t block = 1 + series.size() / most_blocks;
  const std::vector<double> blocks = block_deviations(series, block);
  const double block_variance = autocovariance(blocks, 0);
  if (!(block_variance > 0)) return {};

  const auto length = static_cast<double>(blocks.size());
  Autocorrelation found;
  double window = 0;
  double sum = uncorrelated_time;
  for (std::size_t lag = 1; lag < blocks.size() / 2; ++lag) {
    window = static_cast<double>(lag);
    sum += autocovariance(blocks, lag) / block_variance;
    // A chain's correlations are positive, so where the sum falls again, that is noise.
    found.time = std::max(found.time, sum);
    const double excess = sum - uncorrelated_time;
    if (excess <= 0) break;
    found.significant = found.significant || excess > 2 * std::sqrt(window / length);
    // The window ends where more noise would come in than signal is left outside.
    const double tail = 2 / std::log1p(1 / excess);
    if (std::exp(-window / tail) < tail / std::sqrt(window * length)) break;
  }
  // Deviations from the series' own mean are smaller than those from the true one.
  if (found.significant) found.time *= 1 + (2 * window + 1) / length;
  found.time = std::max(found.time * static_cast<double>(block) * block_variance / variance,
                        uncorrelated_time);
  return found;
}

}  // namespace

double autocorrelation_time(std::span<const double> series) {
  return autocorrelation_of(series).time;
}

double significant_autocorrelation_time(std::span<const double> series) {
  const Autocorrelation found = autocorrelation_of(series);
  return found.significant ? found.time : uncorrelated_time;
}

Binning choose_binning(std::size_t length, double autocorrelation_time) {
  const auto needed = static_cast<std::size_t>(std::ceil(20 * autocorrelation_time));
  const std::size_t largest = std::max<std::size_t>(length / 8, 1);
  return {std::min(std::max(needed, length / 100), largest), needed <= largest};
}

}  // namespace wcg
