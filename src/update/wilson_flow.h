#pragma once

#include <functional>
#include <span>
#include <vector>

#include "update/flowing_field.h"

namespace wcg::update {

/// From 0 to `end` in steps of `step`, of which the last may be shorter. Throws an InputError for
/// a step at which the integrator is unstable.
std::vector<double> flow_times(double step, double end);

/// The observables at each of `times`, which start at 0. `report` hears the fraction that is done.
std::vector<FlowObservables> wilson_flow(const gpu::Executor& executor, const GaugeField& gauge,
                                         std::span<const double> times,
                                         const std::function<void(double)>& report = {});

inline constexpr double flow_scale_level = 0.3;

/// In lattice units, and NaN if the flow stops short of them.
struct FlowScales {
  /// Where t^2 E first reaches 0.3.
  double t0;
  /// The square root of the time where t d(t^2 E)/dt first reaches 0.3.
  double w0;
};

FlowScales flow_scales(std::span<const double> times, std::span<const double> energies);

}  // namespace wcg::update
