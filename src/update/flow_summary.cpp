#include "update/flow_summary.h"

namespace wcg::update {

FlowSummary summarize(std::span<const double> times,
                      std::span<const std::vector<FlowObservables>> flows) {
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
  const std::vector<Estimate> by_plaquette = jackknife(plaquette, scales);
  const std::vector<Estimate> by_clover = jackknife(clover, scales);
  return {.energy_plaquette = jackknife(plaquette),
          .energy_clover = jackknife(clover),
          .charge = jackknife(samples_of(&FlowObservables::charge)),
          .t0 = by_clover[0],
          .w0 = by_clover[1],
          .t0_plaquette = by_plaquette[0],
          .w0_plaquette = by_plaquette[1]};
}

}  // namespace wcg::update
