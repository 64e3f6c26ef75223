#include "update/flowing_field.h"

#include "core/error.h"
#include "lattice/gauge_observables.h"

namespace wcg::update {

FlowRegion::FlowRegion(const GaugeField& gauge) {
  const int times = gauge.geometry().lattice()[time_direction];
  if (has_open_boundary(gauge)) {
    if (times < 4) throw InputError("a flow needs time slices between the two open boundaries");
    interior = 1;
    bulk = times / 4;
  }
  const Index slice_sites = gauge.geometry().lattice_volume() / times;
  bulk_sites = static_cast<double>(slice_sites * (times - 2 * bulk));
}

std::unique_ptr<FlowingField> FlowingField::make(const gpu::Executor& executor,
                                                 const GaugeField& gauge) {
  return executor.device ? make_device_flow(executor, gauge) : make_host_flow(gauge);
}

// The exponents are Z0/4, then 8/9 Z1 - 17/36 Z0, then 3/4 Z2 less the one before.
void FlowingField::step(double time) {
  stage(0, time / 4);
  stage(-17.0 / 9, time * 8 / 9);
  stage(-1, time * 3 / 4);
}

}  // namespace wcg::update
