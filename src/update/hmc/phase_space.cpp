#include "update/hmc/phase_space.h"

#include "update/hmc/host_phase_space.h"

namespace wcg::update {

std::unique_ptr<PhaseSpace> PhaseSpace::make(const gpu::Executor& executor,
                                             const Geometry& geometry, bool doubles_on_device) {
  if (!executor.device) return std::make_unique<HostPhaseSpace>(geometry);
  return make_device_phase_space(executor, geometry, doubles_on_device);
}

void PhaseSpace::set_links(const GaugeField& gauge) {
  load_links(gauge);
  ++link_version_;
}

void PhaseSpace::restore() {
  load_remembered();
  ++link_version_;
}

void PhaseSpace::drift(double time) {
  // The exponential is exact for eigenvalues up to 3, and those of a momentum stay below 10.
  constexpr double longest_move = 0.3;
  const auto moves = static_cast<int>(std::ceil(std::abs(time) / longest_move));
  for (int i = 0; i < moves; ++i) move_links(time / moves);
  ++link_version_;
}

void PhaseSpace::narrow(const Field& from, Field& to) const {
  if (exact().backend->can_reach(to)) {
    exact().backend->apply({.result = &to, .terms = {{1.0, &from}}});
  } else {
    fast().backend->upload(dynamic_cast<const HostField&>(from), to);
  }
}

}  // namespace wcg::update
