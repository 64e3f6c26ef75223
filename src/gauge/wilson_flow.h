#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gauge/gauge_action.h"
#include "lattice/gauge_field.h"

// The Wilson flow dU/dt = Z(U) U (Lüscher, arXiv:1006.4518). With open boundaries it is that of
// Lüscher and Schaefer (arXiv:1206.2809, appendix B), as in openQCD.
namespace wcg {

struct FlowObservables {
  /// Energy densities: means over the lattice, or between open boundaries over its middle half.
  double energy_plaquette = 0;
  double energy_clover = 0;
  double charge = 0;
};

/// From 0 to `end` in steps of `step`, of which the last may be shorter. Throws an InputError for
/// a step at which the integrator is unstable.
std::vector<double> flow_times(double step, double end, GaugeAction action = GaugeAction::wilson);

/// The observables at each of `times`, which start at 0. `report` hears the fraction that is done.
/// A device takes only SU(3) links, and throws an InputError for others. `flowed` gets the last
/// links, back in SU(3) to double precision. It descends along `action`.
std::vector<FlowObservables> wilson_flow(Backend& backend, const GaugeField& gauge,
                                         std::span<const double> times,
                                         const std::function<void(double)>& report = {},
                                         GaugeField* flowed = nullptr,
                                         GaugeAction action = GaugeAction::wilson);

inline constexpr double flow_scale_level = 0.3;

/// In lattice units, and NaN if the flow stops short of them.
struct FlowScales {
  /// Where t^2 E first reaches 0.3.
  double t0;
  /// The square root of the time where t d(t^2 E)/dt first reaches 0.3.
  double w0;
};

FlowScales flow_scales(std::span<const double> times, std::span<const double> energies);

Kernels flow_kernels();

}  // namespace wcg
