#pragma once

#include <span>
#include <vector>

#include "analysis/statistics.h"
#include "gauge/wilson_flow.h"

namespace wcg {

/// Means over configurations, with jackknife errors.
struct FlowSummary {
  /// One for each time.
  std::vector<Estimate> energy_plaquette;
  std::vector<Estimate> energy_clover;
  std::vector<Estimate> charge;
  /// Of the mean clover energy, and of the mean plaquette energy.
  Estimate t0;
  Estimate w0;
  Estimate t0_plaquette;
  Estimate w0_plaquette;
  /// Of the clover energy at the last time, in fields.
  double autocorrelation_time;
};

/// Of flows in the order of their Markov chain.
FlowSummary summarize(std::span<const double> times,
                      std::span<const std::vector<FlowObservables>> flows, BinSize bin_size = 1);

}  // namespace wcg
