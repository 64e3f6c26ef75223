#include "analysis/hadron_mass.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/covariance.h"
#include "analysis/time_series.h"

namespace wcg {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
// A fit that misses no slice by more than this fraction describes its data, whatever the errors.
constexpr double negligible_residual = 1e-3;
// A heavier excited state shows on one slice alone, which any mass would fit.
constexpr double widest_gap = 5;
// About as rare as the residual that fails an uncorrelated fit.
constexpr double least_quality = 1e-3;

/// The slices from the source to the end of the lattice, or of a periodic one to the middle.
int last_slice_ahead(int times, const AnalysisOptions& options) {
  return options.open_source_time ? times - 1 - *options.open_source_time : times / 2;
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
  FitModel model{decay, times, last_slice_ahead(times, options)};
  model.has_excited_state = options.states > 1 && model.parameters() == 2;
  return model;
}

/// Whether a slice is zero but for rounding. The measure is its neighbours, since a heavy quark's
/// correlator spans many powers of ten.
bool slice_vanishes(const std::vector<Estimate>& mean, std::size_t t) {
  const auto size_at = [&](std::size_t time) { return std::abs(mean[time % mean.size()].value); };
  return size_at(t) <= 1e-12 * std::min(size_at(t + 1), size_at(t + mean.size() - 1));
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

/// Two states need the slices near the source too, but not its contact terms.
FitRange widened(FitRange range, const FitModel& model) {
  const int nearest = std::max(2, model.times / 12);
  if (range.first <= model.last_ahead) range.first = std::min(range.first, nearest);
  if (range.last > model.last_ahead) range.last = std::max(range.last, model.times - nearest);
  return range;
}

/// For a covariance, which no later factor can correct for autocorrelation.
std::size_t independent_bins(const std::vector<Sample>& samples, int slice, BinSize bin_size) {
  if (bin_size) return samples.size() / *bin_size;
  std::vector<double> series(samples.size());
  std::ranges::transform(samples, series.begin(),
                         [&](const Sample& sample) { return sample[slice] / samples[0][slice]; });
  const double time = significant_autocorrelation_time(series);
  return samples.size() / (time > 0.5 ? static_cast<std::size_t>(std::ceil(4 * time)) : 1);
}

/// The jackknife holds the covariance fixed. Its noise both spreads the fit and hides some of the
/// spread, the more so the more degrees of freedom there are for its bins.
double error_factor_for_covariance(double bins, double degrees) {
  return std::sqrt((bins - 2) / (bins - 2 - degrees) * (bins - 1) / (bins - 1 - degrees));
}

/// Fits each jackknife sample, and says whether every residual is within its error.
void fit_with_errors(HadronMass& hadron, const std::vector<Sample>& samples,
                     const Correlator& values, bool has_errors, BinSize bin_size) {
  const FitRange tested = tested_range(hadron.model, hadron.range);
  // Neighbouring slices move together, so a residual is known far better than its slice.
  const auto masses_then_residuals = [&](const Sample& means) {
    const MassFit fit = hadron.refit(means);
    const bool is_seen =
        !hadron.model.has_excited_state || fit.partner_mass - fit.mass < widest_gap;
    std::vector found{fit.mass, is_seen ? fit.partner_mass : unknown};
    for (int t = tested.first; t <= tested.last; ++t) {
      if (!std::isinf(hadron.scales[t]))
        found.push_back((means[t] - fitted_value(fit, hadron.model, t)) / std::abs(values[t]));
    }
    return found;
  };
  const std::vector<Estimate> fitted = jackknife(samples, masses_then_residuals, bin_size);
  hadron.fit = hadron.refit(values);
  hadron.mass = fitted[0];
  hadron.second_mass =
      has_errors && std::isnan(fitted[1].error) ? Estimate{unknown, unknown} : fitted[1];
  if (tested.size() <= hadron.model.parameters() || !std::isfinite(hadron.mass.value) ||
      (has_errors && !std::isfinite(hadron.mass.error)))
    return;
  const double pull = has_errors ? significant_pull(samples.size() / bin_size.value_or(1)) : 0;
  hadron.describes_data = std::none_of(fitted.begin() + 2, fitted.end(), [&](Estimate residual) {
    return std::abs(residual.value) > std::fmax(negligible_residual, pull * residual.error);
  });
}

}  // namespace

FitRange plateau_range(Channel hadron, int times, const AnalysisOptions& options) {
  const int quarter = std::max(1, times / 4);
  if (!options.open_source_time) {
    // Towards T/2, the quarks that go round the other way outweigh the nucleon.
    return {quarter,
            hadron == Channel::nucleon ? std::max(quarter + 1, 3 * times / 8) : times - quarter};
  }
  // On the side with more room, short of the boundary. Behind the source, the nucleon has the other
  // parity.
  const int ahead = last_slice_ahead(times, options);
  const int behind = *options.open_source_time;
  const bool forwards = hadron == Channel::nucleon || ahead + 1 >= behind;
  const int room = forwards ? ahead : behind;
  const FitRange distances{std::clamp((room + 1) / 2, 1, quarter), room - room / 4};
  return forwards ? distances : FitRange{times - distances.last, times - distances.first};
}

HadronMass analyse_mass(const std::vector<Sample>& samples, Channel hadron, const Action& action,
                        const AnalysisOptions& options) {
  const int times = static_cast<int>(samples.front().size());
  FitRange range = options.range.value_or(plateau_range(hadron, times, options));
  const FitModel model = model_of(hadron, action, times, range, options);
  if (model.has_excited_state && !options.range) range = widened(range, model);
  if (model.decay == Decay::forward) range.last = std::min(range.last, model.last_ahead);

  const BinSize bin_size = options.bin_size;
  // The weights do without autocorrelation times, whose noise would differ from slice to slice.
  const std::vector<Estimate> mean = jackknife_means(samples, bin_size.value_or(1));
  // Copies of one field leave errors that are only rounding.
  const bool has_errors = std::ranges::all_of(
      mean, [](const Estimate& slice) { return slice.error > 1e-12 * std::abs(slice.value); });
  Correlator values;
  HadronMass result{model, range, {}};
  for (std::size_t t = 0; t < mean.size(); ++t) {
    const double size =
        slice_vanishes(mean, t) ? std::numeric_limits<double>::infinity() : std::abs(mean[t].value);
    values.push_back(mean[t].value);
    result.scales.push_back(has_errors ? mean[t].error : size);
  }

  std::size_t bins = 0;
  if (options.correlated && has_errors && range.size() > 0) {
    bins = independent_bins(samples, range.first, bin_size);
    result.whitening =
        find_whitening(samples, bins, result.scales, model, range).value_or(Whitening());
  }

  fit_with_errors(result, samples, values, has_errors, bin_size);
  if (!result.is_correlated()) {
    result.fit.chi2 = has_errors ? chi2_of(result, jackknife_means(samples, bin_size)) : unknown;
  } else if (result.degrees_of_freedom() > 0 && std::isfinite(result.fit.chi2)) {
    result.quality = fit_quality(result.fit.chi2, result.degrees_of_freedom(), bins);
    result.describes_data = result.quality >= least_quality;
    result.error_factor =
        error_factor_for_covariance(static_cast<double>(bins), result.degrees_of_freedom());
    result.mass.error *= result.error_factor;
    result.second_mass.error *= result.error_factor;
  }
  result.effective = jackknife(
      samples, [&](const Sample& means) { return effective_masses(means, model); }, bin_size);
  // Where a jackknife sample finds no mass, the mean's would pass for an exact one.
  for (Estimate& mass : result.effective) {
    if (has_errors && std::isnan(mass.error)) mass.value = unknown;
  }
  return result;
}

}  // namespace wcg
