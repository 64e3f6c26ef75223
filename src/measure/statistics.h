#pragma once

#include <functional>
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

/// Any number of quantities that follow from the means of the samples.
using Derivation = std::function<std::vector<double>(const Sample& means)>;

/// Each quantity at the means of all samples, with its jackknife error. The samples must be equally
/// long, and there must be one. Those of a Markov chain should be left out `bin_size` at a time,
/// which is to be well above the autocorrelation time; a remainder is spread over the bins.
std::vector<Estimate> jackknife(const std::vector<Sample>& samples, const Derivation& derive,
                                std::size_t bin_size = 1);

/// The means themselves.
std::vector<Estimate> jackknife(const std::vector<Sample>& samples);

/// The mean of one series.
Estimate jackknife_mean(std::span<const double> series, std::size_t bin_size = 1);

}  // namespace wcg
