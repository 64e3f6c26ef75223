#include "analysis/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/time_series.h"
#include "core/error.h"

namespace wcg {
namespace {

Sample sum_of_samples(std::span<const Sample> samples) {
  Sample sum(samples.front().size());
  for (const Sample& sample : samples) {
    if (sample.size() != sum.size()) throw Error("samples of unequal length cannot be averaged");
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += sample[i];
  }
  return sum;
}

Sample mean_of_samples(std::span<const Sample> samples) {
  Sample mean = sum_of_samples(samples);
  for (double& value : mean) value /= static_cast<double>(samples.size());
  return mean;
}

Sample unchanged(const Sample& means) { return means; }

}  // namespace

std::vector<Estimate> jackknife(const std::vector<Sample>& samples, const Derivation& derive,
                                BinSize bin_size) {
  if (samples.empty()) throw Error("an average needs at least one sample");
  std::vector<Estimate> estimates;
  for (const double value : derive(mean_of_samples(samples))) {
    estimates.push_back({value, std::numeric_limits<double>::quiet_NaN()});
  }
  const std::size_t count = samples.size();
  const std::size_t bins = count / std::max<std::size_t>(bin_size.value_or(1), 1);
  if (bins < 2) return estimates;

  const Sample total = sum_of_samples(samples);
  std::vector<Sample> replicas(bins);
#pragma omp parallel for schedule(dynamic) if (bins > 8)
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const std::size_t begin = bin * count / bins;
    const std::size_t size = (bin + 1) * count / bins - begin;
    Sample rest = sum_of_samples(std::span(samples).subspan(begin, size));
    for (std::size_t i = 0; i < rest.size(); ++i) {
      rest[i] = (total[i] - rest[i]) / static_cast<double>(count - size);
    }
    replicas[bin] = derive(rest);
  }

  const Sample centre = mean_of_samples(replicas);
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    // The square of a heavy quark's far correlator would underflow.
    double spread = 0;
    for (const Sample& replica : replicas) spread = std::hypot(spread, replica[i] - centre[i]);
    estimates[i].error = spread * std::sqrt(1 - 1 / static_cast<double>(bins));
    if (bin_size || !(spread > 0)) continue;
    // To first order, a replica's deviation is the share of the sample that it leaves out.
    std::vector<double> shares;
    shares.reserve(bins);
    for (const Sample& replica : replicas) shares.push_back((replica[i] - centre[i]) / spread);
    estimates[i].error *= std::sqrt(2 * significant_autocorrelation_time(shares));
  }
  return estimates;
}

std::vector<Estimate> jackknife_means(const std::vector<Sample>& samples, BinSize bin_size) {
  return jackknife(samples, unchanged, bin_size);
}

Estimate jackknife_mean(std::span<const double> series, std::size_t bin_size) {
  std::vector<Sample> samples;
  for (const double value : series) samples.push_back({value});
  return jackknife_means(samples, bin_size).front();
}

}  // namespace wcg
