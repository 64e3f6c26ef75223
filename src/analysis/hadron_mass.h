#pragma once

#include <optional>

#include "analysis/mass_fit.h"
#include "analysis/statistics.h"
#include "measure/hadrons.h"

namespace wcg {

struct AnalysisOptions {
  /// docs/fits.md has the defaults. The nucleon's ends on the slices ahead of the source.
  std::optional<FitRange> range;
  BinSize bin_size{};
  /// Of fields with open boundaries: the slice that the source is on.
  std::optional<int> open_source_time{};
  /// 2 adds an excited state.
  int states = 1;
  /// Whether fits weigh with the covariance of the slices, where there are fields enough.
  bool correlated = false;
};

struct HadronMass {
  FitModel model;
  FitRange range;
  /// How the fit weighs the slices.
  std::vector<double> scales;
  Whitening whitening{};
  std::vector<Estimate> effective{};
  /// To the mean correlator. Its chi2 is NaN if there are no errors to weigh with.
  MassFit fit{};
  Estimate mass{};
  /// Of the excited state or the partner.
  Estimate second_mass{};
  /// Of a correlated fit with a degree of freedom: the chance of a larger chi2.
  std::optional<double> quality{};
  /// Widens the jackknife error of whatever follows from the fit, for the noise of its covariance.
  double error_factor = 1;
  /// Whether the fit meets every slice of its range; empty if there is no slice to spare.
  std::optional<bool> describes_data{};

  bool is_correlated() const { return !whitening.empty(); }
  int degrees_of_freedom() const {
    const int points = is_correlated() ? static_cast<int>(whitening.size()) : range.size();
    return std::max(0, points - model.parameters());
  }
  /// The same fit to another mean of the samples.
  MassFit refit(const Correlator& means) const {
    return fit_mass(means, scales, model, range, whitening);
  }
};

/// Where a single state is usually fitted.
FitRange plateau_range(Channel hadron, int times, const AnalysisOptions& options);

/// Of one correlator on each field, in the order of their Markov chain, by the form that suits that
/// hadron.
HadronMass analyse_mass(const std::vector<Sample>& samples, Channel hadron, const Action& action,
                        const AnalysisOptions& options);

}  // namespace wcg
