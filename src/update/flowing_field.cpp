#include "update/flowing_field.h"

namespace wcg::update {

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
