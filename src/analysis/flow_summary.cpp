#include "analysis/flow_summary.h"

#include <algorithm>

#include "analysis/time_series.h"

namespace wcg {

FlowSummary summarize(std::span<const double> times,
                      std::span<const std::vector<FlowObservables>> flows, BinSize bin_size) {
  const auto samples_of = [&](double FlowObservables::*observable) {
    std::vector<Sample> samples;
    for (const std::vector<FlowObservables>& flow : flows) {
      Sample& sample = samples.emplace_back();
      for (const FlowObservables& measured : flow) sample.push_back(measured.*observable);
    }
    return samples;
  };
  const auto scales = [&](const Sample& energies) {
    const FlowScales found = flow_scales(times, energies);
    return std::vector{found.t0, found.w0};
  };
  const std::vector<Sample> plaquette = samples_of(&FlowObservables::energy_plaquette);
  const std::vector<Sample> clover = samples_of(&FlowObservables::energy_clover);
  const std::vector<Estimate> by_plaquette = jackknife(plaquette, scales, bin_size);
  const std::vector<Estimate> by_clover = jackknife(clover, scales, bin_size);
  std::vector<double> last_energies(clover.size());
  std::ranges::transform(clover, last_energies.begin(),
                         [](const Sample& flow) { return flow.back(); });
  return {.energy_plaquette = jackknife_means(plaquette, bin_size),
          .energy_clover = jackknife_means(clover, bin_size),
          .charge = jackknife_means(samples_of(&FlowObservables::charge), bin_size),
          .t0 = by_clover[0],
          .w0 = by_clover[1],
          .t0_plaquette = by_plaquette[0],
          .w0_plaquette = by_plaquette[1],
          .autocorrelation_time = significant_autocorrelation_time(last_energies)};
}

}  // namespace wcg
