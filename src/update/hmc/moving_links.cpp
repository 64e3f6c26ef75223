#include "update/hmc/moving_links.h"

namespace wcg::update {

MovingLinks::MovingLinks(const gpu::Canvas& canvas, Precision precision)
    : backend_(canvas),
      quarks_{&backend_, {precision, 12}, std::make_shared<const GaugeField>(canvas.geometry())},
      links_(std::make_shared<gpu::OperatorLinks>(quarks_.gauge,
                                                  gpu::LinkField(canvas, quarks_.storage))) {
  backend_.offer(links_);
}

gl::Pass MovingLinks::make_pass(std::string_view kernel, Parity parity) const {
  gl::Pass pass = canvas().make_pass(quarks_.storage.precision == Precision::double_);
  pass.include(kernel).uniform("parity", static_cast<int>(parity));
  return pass;
}

gl::Pass MovingLinks::make_reading_pass(std::string_view kernel, Parity parity) const {
  gl::Pass pass = make_pass(kernel, parity);
  links_->links->bind(pass, "links", parity);
  return pass;
}

// These kernels need many registers, so small groups fill a device best.
void MovingLinks::run_on_links(const gl::Pass& pass) const {
  canvas().run(pass, dimensions, {.group = {4, 8}});
}

void MovingLinks::run_on_sites(const gl::Pass& pass) const {
  canvas().run(pass, 1, {.group = {8, 8}});
}

void MovingLinks::copy(const gpu::LinkField& from, gpu::LinkField& to) const {
  for (const Parity parity : both_parities) {
    run_on_links(make_pass("update/hmc/copy_links.glsl", parity)
                     .input("original", from.texture(parity))
                     .output("copy", to.texture(parity)));
  }
}

}  // namespace wcg::update
