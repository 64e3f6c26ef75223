#pragma once

#include <optional>

#include "analysis/mass_fit.h"
#include "analysis/statistics.h"
#include "measure/hadrons.h"

namespace wcg {

struct AnalysisOptions {
  /// docs/correlators.md has the defaults. The nucleon's ends on the slices ahead of the source.
  std::optional<FitRange> range;
  BinSize bin_size{};
  /// Of fields with open boundaries: the slice that the source is on.
  std::optional<int> open_source_time{};
};

struct HadronMass {
  FitModel model;
  FitRange range;
  std::vector<Estimate> effective;
  /// To the mean correlator. Its chi2 is NaN if there are no errors to weigh with.
  MassFit fit;
  Estimate mass;
  /// Whether the fit meets every slice of its range; empty if there is no slice to spare.
  std::optional<bool> describes_data{};

  int degrees_of_freedom() const { return std::max(0, range.size() - model.parameters()); }
};

struct PcacMass {
  FitRange range;
  std::vector<Estimate> by_time;
  /// The mean over the range.
  Estimate mass;
};

/// Averages and masses of an ensemble, with jackknife errors.
struct HadronAnalysis {
  std::map<Channel, std::vector<Estimate>> correlators;
  std::map<Channel, HadronMass> masses;
  std::optional<PcacMass> pcac;
  /// Of the pion in the middle of its range, in fields.
  double autocorrelation_time = 0.5;
};

/// Throws an InputError unless `range` lies within a lattice of `times` slices.
void require_fit_range(const FitRange& range, int times);

/// Of fields in the order of their Markov chain. An empty ensemble gives an empty analysis.
HadronAnalysis analyse_hadrons(const std::vector<HadronCorrelators>& ensemble, const Action& action,
                               const AnalysisOptions& options);

}  // namespace wcg
