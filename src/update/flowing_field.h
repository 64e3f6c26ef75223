#pragma once

#include <memory>
#include <vector>

#include "gpu/executor.h"
#include "lattice/gauge_field.h"

namespace wcg::update {

struct FlowObservables {
  /// Energy densities: means over the bulk.
  double energy_plaquette = 0;
  double energy_clover = 0;
  double charge = 0;
};

/// How an open boundary enters the flow, by a site's Geometry::depth_in_time(). The flow is that of
/// Lüscher and Schaefer (arXiv:1206.2809, appendix B), as in openQCD.
struct FlowRegion {
  /// Throws an InputError for open boundaries with no slice between them.
  explicit FlowRegion(const GaugeField& gauge);

  /// From this depth on, a site has all its neighbours and counts towards the charge. The spatial
  /// links outside have one staple in time, which counts twice.
  int interior = 0;
  /// From this depth on, it counts towards the energy, which the boundary disturbs further in.
  int bulk = 0;
  double bulk_sites = 0;
};

/// Links under the Wilson flow dU/dt = Z(U) U, wherever they live, with an element X of the algebra
/// for each.
class FlowingField {
 public:
  /// A device takes only SU(3) links, and throws an InputError for others.
  static std::unique_ptr<FlowingField> make(const gpu::Executor& executor, const GaugeField& gauge);
  virtual ~FlowingField() = default;

  /// X <- keep X + weight Z(U), then U <- exp(X) U.
  virtual void stage(double keep, double weight) = 0;

  /// Notes the observables, without waiting for them.
  virtual void measure() = 0;
  /// Waits for those noted since the last call.
  virtual std::vector<FlowObservables> take_measurements() = 0;

  /// Advances by Lüscher's third-order Runge-Kutta scheme.
  void step(double time);
};

std::unique_ptr<FlowingField> make_host_flow(const GaugeField& gauge);
std::unique_ptr<FlowingField> make_device_flow(const gpu::Executor& executor,
                                               const GaugeField& gauge);

}  // namespace wcg::update
