#pragma once

#include "analysis/mass_fit.h"
#include "analysis/statistics.h"
#include "gauge/wilson_loops.h"

namespace wcg {

/// V(r) = offset - coulomb / r + tension r
struct CornellFit {
  FitRange distances;
  Estimate offset;
  Estimate coulomb;
  Estimate tension;
  /// Where r^2 dV/dr is 1.65 (Sommer, hep-lat/9310022), if that lies within the distances.
  Estimate r0;
};

/// What the data do not determine is NaN.
struct StaticPotential {
  /// log[W(r, t) / W(r, t + 1)], at [r - 1][t - 1].
  std::vector<std::vector<Estimate>> effective;
  FitRange times;
  /// The slope of -log W over those times, at [r - 1].
  std::vector<Estimate> potential;
  CornellFit fit;
  /// Of the loop in the middle of both ranges, in fields.
  double autocorrelation_time;
};

FitRange usual_loop_times(int size);

/// Both are of fields in the order of their Markov chain.
std::vector<std::vector<Estimate>> mean_loops(const std::vector<WilsonLoops>& ensemble,
                                              BinSize bin_size);
StaticPotential static_potential(const std::vector<WilsonLoops>& ensemble, const FitRange& times,
                                 BinSize bin_size);

}  // namespace wcg
