#include "measure/hadron_analysis.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace wcg {
namespace {

/// For each configuration, its correlators in these channels, one after the other.
std::vector<Sample> samples_of(const std::vector<HadronCorrelators>& ensemble,
                               const std::vector<Channel>& channels) {
  std::vector<Sample> samples;
  for (const HadronCorrelators& correlators : ensemble) {
    Sample& sample = samples.emplace_back();
    for (const Channel channel : channels) {
      sample.insert(sample.end(), correlators.at(channel).begin(), correlators.at(channel).end());
    }
  }
  return samples;
}

Decay decay_of(Channel channel, const Action& action) {
  if (channel == Channel::nucleon) return Decay::forward;
  // The staggered pion is the Goldstone boson, whose partner is a conserved charge.
  return action.is_staggered() && channel != Channel::pion ? Decay::cosh_with_partner : Decay::cosh;
}

/// Whether a slice is zero but for rounding. The measure is its neighbours, since a heavy quark's
/// correlator spans many powers of ten.
bool slice_vanishes(const std::vector<Estimate>& mean, std::size_t t) {
  const auto size_at = [&](std::size_t time) { return std::abs(mean[time % mean.size()].value); };
  return size_at(t) <= 1e-12 * std::min(size_at(t + 1), size_at(t + mean.size() - 1));
}

/// Leaves out t = 0, 1 and T - 1, if the lattice has other slices.
FitRange without_contact_terms(const FitRange& range, int times) {
  if (times < 4) return range;
  return {std::max(range.first, 2), std::min(range.last, times - 2)};
}

HadronMass analyse_mass(const std::vector<Sample>& samples, const std::vector<Estimate>& mean,
                        Decay decay, FitRange range, std::size_t bin_size) {
  if (decay == Decay::forward) range.last = std::min(range.last, static_cast<int>(mean.size() / 2));
  // Copies of one field leave errors that are only rounding.
  const bool has_errors = std::ranges::all_of(
      mean, [](const Estimate& slice) { return slice.error > 1e-12 * std::abs(slice.value); });
  Correlator values;
  std::vector<double> scales;
  for (std::size_t t = 0; t < mean.size(); ++t) {
    const double size =
        slice_vanishes(mean, t) ? std::numeric_limits<double>::infinity() : std::abs(mean[t].value);
    values.push_back(mean[t].value);
    scales.push_back(has_errors ? mean[t].error : size);
  }

  const auto effective = [&](const Sample& means) { return effective_masses(means, decay); };
  const auto fitted = [&](const Sample& means) {
    return std::vector{fit_mass(means, scales, decay, range).mass};
  };
  HadronMass result{decay, range, jackknife(samples, effective, bin_size),
                    fit_mass(values, scales, decay, range),
                    jackknife(samples, fitted, bin_size).front()};
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  if (!has_errors) result.fit.chi2 = unknown;
  // Where a jackknife sample finds no mass, the mean's would pass for an exact one.
  for (Estimate& mass : result.effective) {
    if (has_errors && std::isnan(mass.error)) mass.value = unknown;
  }
  return result;
}

PcacMass analyse_pcac(const std::vector<HadronCorrelators>& ensemble, const FitRange& range,
                      std::size_t bin_size) {
  const Channel pion =
      ensemble.front().contains(Channel::local_pion) ? Channel::local_pion : Channel::pion;
  const auto by_time_then_mean = [&](const Sample& both) {
    const auto middle = both.begin() + std::ssize(both) / 2;
    std::vector<double> masses = pcac_masses({both.begin(), middle}, {middle, both.end()});
    const auto first = masses.begin() + range.first;
    masses.push_back(std::accumulate(first, first + range.size(), 0.0) / range.size());
    return masses;
  };
  const std::vector<Estimate> all =
      jackknife(samples_of(ensemble, {Channel::a4_pion, pion}), by_time_then_mean, bin_size);
  return {range, {all.begin(), all.end() - 1}, all.back()};
}

}  // namespace

void require_fit_range(const FitRange& range, int times) {
  if (range.first < 0 || range.first > range.last || range.last >= times) {
    throw InputError("the fit range {}:{} does not lie within the time slices 0:{}", range.first,
                     range.last, times - 1);
  }
}

HadronAnalysis analyse_hadrons(const std::vector<HadronCorrelators>& ensemble, const Action& action,
                               const AnalysisOptions& options) {
  HadronAnalysis analysis;
  if (ensemble.empty()) return analysis;
  const int times = static_cast<int>(ensemble.front().at(Channel::pion).size());
  const int quarter = std::max(1, times / 4);
  const FitRange range = options.range.value_or(FitRange{quarter, times - quarter});
  require_fit_range(range, times);

  for (const auto& entry : ensemble.front()) {
    const Channel channel = entry.first;
    const std::vector<Sample> samples = samples_of(ensemble, {channel});
    const std::vector<Estimate>& mean = analysis.correlators[channel] = jackknife(
        samples, [](const Sample& means) { return means; }, options.bin_size);
    if (channel == Channel::a4_pion) {
      analysis.pcac = analyse_pcac(
          ensemble, options.range.value_or(without_contact_terms(range, times)), options.bin_size);
    } else if (channel != Channel::local_pion) {
      analysis.masses[channel] =
          analyse_mass(samples, mean, decay_of(channel, action), range, options.bin_size);
    }
  }
  return analysis;
}

}  // namespace wcg
