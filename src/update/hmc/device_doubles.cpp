#include "update/hmc/device_doubles.h"

#include "gpu/device_field.h"
#include "gpu/random.h"

namespace wcg::update {

DeviceDoubles::DeviceDoubles(const gpu::Executor& executor, const Geometry& geometry)
    : links_({executor, geometry}, Precision::double_),
      addends_(links_.canvas().make_planes(Precision::double_, 1)),
      reducer_(gpu::Reducer::make(links_.canvas())) {}

GaugeMeasurement DeviceDoubles::measure(const gpu::LinkField& links, const DeviceMomenta& momenta) {
  const Geometry& geometry = links_.canvas().geometry();
  links_.copy(links, links_.field());
  std::array<Sums, 2> energies;
  std::array<Sums, 2> loops;
  for (const Parity parity : both_parities) {
    const int half = static_cast<int>(parity);
    energies[half] = sum_over_sites(links_.make_reading_pass("update/hmc/energies.glsl", parity)
                                        .input("momenta", momenta[half]));
    loops[half] = sum_over_sites(links_.make_reading_pass("update/hmc/polyakov.glsl", parity)
                                     .uniform("steps_in_time", geometry.extent(time_direction)));
  }
  const auto total = [this](const std::array<Sums, 2>& halves) {
    return (reducer_->values(halves[0]) + reducer_->values(halves[1])).dot;
  };
  const Complex energy = total(energies);
  const Index slice_volume = geometry.lattice_volume() / geometry.lattice()[time_direction];
  return {energy.imag(),
          energy.real() / static_cast<double>(6 * colours * geometry.lattice_volume()),
          total(loops) / static_cast<double>(colours * slice_volume)};
}

void DeviceDoubles::fill_with_noise(Field& field, Parity parity, const RandomStream& stream) const {
  gl::Pass pass = links_.make_pass("update/hmc/quark_noise.glsl", parity);
  pass.define("COMPONENTS", field.shape().components())
      .output("noise", dynamic_cast<gpu::DeviceField&>(field).planes);
  gpu::bind_random(pass, stream);
  links_.run_on_sites(pass);
}

Sums DeviceDoubles::sum_over_sites(gl::Pass pass) {
  links_.run_on_sites(pass.output("addends", addends_));
  return reducer_->reduce(addends_, 1, false);
}

}  // namespace wcg::update
