#include "measure/time_series.h"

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

}  // namespace

double autocorrelation_time(std::span<const double> series) {
  if (series.size() < 2) return uncorrelated_time;
  const double variance = autocovariance(block_deviations(series, 1), 0);

  // Blocking leaves the error of the mean as it is, and bounds the cost of a long window.
  constexpr std::size_t most_blocks = 1 << 15;
  const std::size_t block = 1 + series.size() / most_blocks;
  const std::vector<double> blocks = block_deviations(series, block);
  const double block_variance = autocovariance(blocks, 0);
  if (!(block_variance > 0)) return uncorrelated_time;

  constexpr double window = 6;
  double time = uncorrelated_time;
  for (std::size_t lag = 1; lag < blocks.size() / 2; ++lag) {
    time += autocovariance(blocks, lag) / block_variance;
    if (static_cast<double>(lag) >= window * time) break;
  }
  return std::max(time * static_cast<double>(block) * block_variance / variance, uncorrelated_time);
}

Binning choose_binning(std::size_t length, double autocorrelation_time) {
  const auto needed = static_cast<std::size_t>(std::ceil(20 * autocorrelation_time));
  const std::size_t largest = std::max<std::size_t>(length / 8, 1);
  return {std::min(std::max(needed, length / 100), largest), needed <= largest};
}

}  // namespace wcg
