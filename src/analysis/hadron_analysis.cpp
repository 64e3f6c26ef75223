#include "analysis/hadron_analysis.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/time_series.h"

namespace wcg {
namespace {

/// Leaves out t = 0, 1 and T - 1, if the lattice has other slices.
FitRange without_contact_terms(const FitRange& range, int times) {
  if (times < 4) return range;
  return {std::max(range.first, 2), std::min(range.last, times - 2)};
}

/// A range that was given for two states starts before the plateau.
FitRange quark_mass_range(int times, const AnalysisOptions& options) {
  if (options.range && options.states == 1) return *options.range;
  return without_contact_terms(plateau_range(Channel::pion, times, options), times);
}

PlateauMass analyse_quark_mass(const std::vector<HadronCorrelators>& ensemble, Channel channel,
                               const FitRange& range, const AnalysisOptions& options) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  const Channel pion =
      ensemble.front().contains(Channel::local_pion) ? Channel::local_pion : Channel::pion;
  const auto by_time_then_mean = [&](const Sample& both) {
    const auto middle = both.begin() + std::ssize(both) / 2;
    std::vector<double> masses =
        quark_masses_from(channel, {both.begin(), middle}, {middle, both.end()});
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
  const std::vector<Estimate> all =
      jackknife(samples_of(ensemble, {channel, pion}), by_time_then_mean, options.bin_size);
  return {range, {all.begin(), all.end() - 1}, all.back()};
}

}  // namespace

std::vector<double> quark_masses_from(Channel channel, const Correlator& numerator,
                                      const Correlator& pion) {
  if (channel == Channel::a4_pion) return pcac_masses(numerator, pion);
  std::vector<double> ratios(pion.size());
  std::ranges::transform(numerator, pion, ratios.begin(), std::divides<>());
  return ratios;
}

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
    // By itself, the local pion only serves the quark masses.
    const bool has_mass =
        channel != Channel::local_pion || ensemble.front().contains(Channel::local_rho);
    if (channel == Channel::a4_pion || channel == Channel::j5q) {
      analysis.quark_masses[channel] =
          analyse_quark_mass(ensemble, channel, quark_mass_range(times, options), options);
    } else if (has_mass) {
      analysis.masses.emplace(channel, analyse_mass(samples, hadron_of(channel), action, options));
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

std::vector<MesonAnalysis> analyse_mesons(const std::vector<Hadrons>& ensemble,
                                          const std::vector<MesonLabel>& labels,
                                          bool is_one_flavour, const Action& action,
                                          const AnalysisOptions& options) {
  std::vector<MesonAnalysis> mesons;
  for (std::size_t n = 0; n < labels.size() && !ensemble.empty(); ++n) {
    std::array<std::vector<Sample>, 2> parts;
    for (const Hadrons& field : ensemble) {
      for (const int part : {0, 1}) parts[part].push_back(field.mesons[n][part]);
    }
    // A staggered pion lacks a partner only at rest and between equal quarks. The rho's form has
    // one.
    const bool has_partner =
        action.is_staggered() && (!is_one_flavour || labels[n].momentum != Momentum{});
    const Channel hadron = labels[n].is_pion() && !has_partner ? Channel::pion : Channel::rho;
    mesons.push_back({labels[n], jackknife_means(parts[0], options.bin_size),
                      jackknife_means(parts[1], options.bin_size),
                      analyse_mass(parts[0], hadron, action, options)});
  }
  return mesons;
}

}  // namespace wcg
