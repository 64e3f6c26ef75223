#include "analysis/hadron_analysis.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/time_series.h"

namespace wcg {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
// A fit that misses no slice by more than this fraction describes its data, whatever the errors.
constexpr double negligible_residual = 1e-3;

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

/// The slices from the source to the end of the lattice, or of a periodic one to the middle.
int last_slice_ahead(int times, const AnalysisOptions& options) {
  return options.open_source_time ? times - 1 - *options.open_source_time : times / 2;
}

FitRange default_range(Channel channel, int times, const AnalysisOptions& options) {
  const int quarter = std::max(1, times / 4);
  if (!options.open_source_time) {
    // Towards T/2, the quarks that go round the other way outweigh the nucleon.
    return {quarter,
            channel == Channel::nucleon ? std::max(quarter + 1, 3 * times / 8) : times - quarter};
  }
  // On the side with more room, short of the boundary. Behind the source, the nucleon has the other
  // parity.
  const int ahead = last_slice_ahead(times, options);
  const int behind = *options.open_source_time;
  const bool forwards = channel == Channel::nucleon || ahead + 1 >= behind;
  const int room = forwards ? ahead : behind;
  const FitRange distances{std::clamp((room + 1) / 2, 1, quarter), room - room / 4};
  return forwards ? distances : FitRange{times - distances.last, times - distances.first};
}

FitModel model_of(Channel channel, const Action& action, int times, const FitRange& range,
                  const AnalysisOptions& options) {
  // The staggered pion is the Goldstone boson, whose partner is a conserved charge. Only an open
  // boundary lets that in.
  const bool partner =
      action.is_staggered() && (channel != Channel::pion || options.open_source_time);
  Decay decay = partner ? Decay::cosh_with_partner : Decay::cosh;
  if (options.open_source_time) {
    // Only the pion is light enough for its reflection to reach far from the boundary.
    const bool reflects = channel == Channel::pion && range.size() > 3;
    decay = reflects ? Decay::open_with_reflection : Decay::open;
    if (partner) decay = Decay::open_with_partner;
  }
  if (channel == Channel::nucleon) decay = Decay::forward;
  return {decay, times, last_slice_ahead(times, options)};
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

/// The errors by which a residual must miss zero to count: 3.5 sigma, widened roughly as Student's
/// distribution is where the error itself comes from few bins.
double significant_pull(std::size_t bins) {
  const double freedom = static_cast<double>(bins) - 1;
  return std::sqrt(freedom * std::expm1(3.5 * 3.5 / freedom));
}

double chi2_of(const HadronMass& hadron, const std::vector<Estimate>& mean) {
  double chi2 = std::isnan(hadron.fit.mass) ? unknown : 0;
  for (int t = hadron.range.first; t <= hadron.range.last; ++t) {
    chi2 +=
        std::pow((mean[t].value - fitted_value(hadron.fit, hadron.model, t)) / mean[t].error, 2);
  }
  return chi2;
}

/// A fit with nothing to spare is tested on the next slice towards the source.
FitRange tested_range(const FitModel& model, const FitRange& range) {
  if (range.size() != model.parameters()) return range;
  if (range.first <= model.last_ahead) return {std::max(range.first - 1, 0), range.last};
  return {range.first, std::min(range.last + 1, model.times - 1)};
}

HadronMass analyse_mass(const std::vector<Sample>& samples, const FitModel& model, FitRange range,
                        BinSize bin_size) {
  if (model.decay == Decay::forward) range.last = std::min(range.last, model.last_ahead);
  // The weights do without autocorrelation times, whose noise would differ from slice to slice.
  const std::vector<Estimate> mean = jackknife_means(samples, bin_size.value_or(1));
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

  const auto effective = [&](const Sample& means) { return effective_masses(means, model); };
  const FitRange tested = tested_range(model, range);
  // Neighbouring slices move together, so a residual is known far better than its slice.
  const auto mass_then_residuals = [&](const Sample& means) {
    const MassFit fit = fit_mass(means, scales, model, range);
    std::vector found{fit.mass};
    for (int t = tested.first; t <= tested.last; ++t) {
      if (!std::isinf(scales[t]))
        found.push_back((means[t] - fitted_value(fit, model, t)) / std::abs(values[t]));
    }
    return found;
  };
  const std::vector<Estimate> fitted = jackknife(samples, mass_then_residuals, bin_size);
  HadronMass result{model, range, jackknife(samples, effective, bin_size),
                    fit_mass(values, scales, model, range), fitted.front()};
  if (tested.size() > model.parameters() && std::isfinite(result.mass.value) &&
      (!has_errors || std::isfinite(result.mass.error))) {
    const double pull = has_errors ? significant_pull(samples.size() / bin_size.value_or(1)) : 0;
    result.describes_data = std::none_of(fitted.begin() + 1, fitted.end(), [&](Estimate residual) {
      return std::abs(residual.value) > std::fmax(negligible_residual, pull * residual.error);
    });
  }
  result.fit.chi2 = has_errors ? chi2_of(result, jackknife_means(samples, bin_size)) : unknown;
  // Where a jackknife sample finds no mass, the mean's would pass for an exact one.
  for (Estimate& mass : result.effective) {
    if (has_errors && std::isnan(mass.error)) mass.value = unknown;
  }
  return result;
}

PcacMass analyse_pcac(const std::vector<HadronCorrelators>& ensemble, const FitRange& range,
                      const AnalysisOptions& options) {
  const Channel pion =
      ensemble.front().contains(Channel::local_pion) ? Channel::local_pion : Channel::pion;
  const auto by_time_then_mean = [&](const Sample& both) {
    const auto middle = both.begin() + std::ssize(both) / 2;
    std::vector<double> masses = pcac_masses({both.begin(), middle}, {middle, both.end()});
    const int times = static_cast<int>(masses.size());
    double sum = 0;
    int count = 0;
    for (int t = 0; t < times; ++t) {
      // No derivative reaches across an open boundary.
      const int slice = (t + options.open_source_time.value_or(0)) % times;
      if (options.open_source_time && (slice == 0 || slice == times - 1)) {
        masses[t] = unknown;
      } else if (t >= range.first && t <= range.last) {
        sum += masses[t];
        ++count;
      }
    }
    masses.push_back(count > 0 ? sum / count : unknown);
    return masses;
  };
  const std::vector<Estimate> all = jackknife(samples_of(ensemble, {Channel::a4_pion, pion}),
                                              by_time_then_mean, options.bin_size);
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
  if (options.range) require_fit_range(*options.range, times);

  for (const auto& entry : ensemble.front()) {
    const Channel channel = entry.first;
    const std::vector<Sample> samples = samples_of(ensemble, {channel});
    analysis.correlators[channel] = jackknife_means(samples, options.bin_size);
    const FitRange range = options.range.value_or(default_range(channel, times, options));
    if (channel == Channel::a4_pion) {
      analysis.pcac = analyse_pcac(
          ensemble, options.range.value_or(without_contact_terms(range, times)), options);
    } else if (channel != Channel::local_pion) {
      analysis.masses.emplace(
          channel, analyse_mass(samples, model_of(channel, action, times, range, options), range,
                                options.bin_size));
    }
  }
  const FitRange& range = analysis.masses.at(Channel::pion).range;
  const int middle = std::clamp((range.first + range.last) / 2, 0, times - 1);
  std::vector<double> pions(ensemble.size());
  std::ranges::transform(ensemble, pions.begin(), [&](const HadronCorrelators& field) {
    return field.at(Channel::pion)[middle] / analysis.correlators[Channel::pion][middle].value;
  });
  analysis.autocorrelation_time = significant_autocorrelation_time(pions);
  return analysis;
}

}  // namespace wcg
