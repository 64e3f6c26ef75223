#pragma once

#include "gpu/reducer.h"
#include "update/hmc/moving_links.h"

namespace wcg::update {

/// The double-precision side of a phase space on a device, which the compute stage works on.
class DeviceDoubles {
 public:
  DeviceDoubles(const gpu::Executor& executor, const Geometry& geometry);

  const QuarkSpace& quarks() const { return links_.quarks(); }
  /// Takes over these links as well. The Polyakov loop is right only if time is not cut.
  GaugeMeasurement measure(const gpu::LinkField& links, const DeviceMomenta& momenta);
  void fill_with_noise(Field& field, Parity parity, const RandomStream& stream) const;

 private:
  Sums sum_over_sites(gl::Pass pass);

  MovingLinks links_;
  gl::Texture addends_;
  std::unique_ptr<gpu::Reducer> reducer_;
};

}  // namespace wcg::update
