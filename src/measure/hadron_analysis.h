#pragma once

#include <optional>

#include "measure/hadrons.h"
#include "measure/mass_fit.h"
#include "measure/statistics.h"

namespace wcg {

struct AnalysisOptions {
  /// By default from T/4 to 3T/4. The nucleon's ends at T/2 at the latest.
  std::optional<FitRange> range;
  /// Configurations that the jackknife leaves out together.
  std::size_t bin_size = 1;
};

struct HadronMass {
  Decay decay;
  FitRange range;
  std::vector<Estimate> effective;
  /// To the mean correlator. Its chi2 is NaN if there are no errors to weigh with.
  MassFit fit;
  Estimate mass;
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
};

/// Throws an InputError unless `range` lies within a lattice of `times` slices.
void require_fit_range(const FitRange& range, int times);

/// An empty ensemble gives an empty analysis.
HadronAnalysis analyse_hadrons(const std::vector<HadronCorrelators>& ensemble, const Action& action,
                               const AnalysisOptions& options);

}  // namespace wcg
