#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace wcg {

/// A value and its standard error, which is NaN if there are too few samples to tell.
struct Estimate {
  double value;
  double error;
};

/// The numbers measured on one configuration.
using Sample = std::vector<double>;

/// Any number of quantities that follow from the means of the samples. It runs on many threads,
/// and must not throw.
using Derivation = std::function<std::vector<double>(const Sample& means)>;

/// The consecutive samples that a jackknife leaves out together; a remainder is spread over the
/// bins. With no size it leaves out one at a time, and widens each error by the autocorrelation
/// time of its own quantity.
using BinSize = std::optional<std::size_t>;

/// Each quantity at the means of all samples, with its jackknife error. The samples must be equally
/// long and in the order of their Markov chain, and there must be one.
std::vector<Estimate> jackknife(const std::vector<Sample>& samples, const Derivation& derive,
                                BinSize bin_size = 1);

/// The means themselves.
std::vector<Estimate> jackknife_means(const std::vector<Sample>& samples, BinSize bin_size = 1);

/// The mean of one series.
Estimate jackknife_mean(std::span<const double> series, std::size_t bin_size = 1);

}  // namespace wcg
