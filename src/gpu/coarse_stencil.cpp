#include <bit>

#include "gpu/backend.h"
#include "gpu/ghost_exchange.h"
#include "gpu/updater.h"

namespace wcg::gpu {

Sums Backend::apply(const CoarseStencil& stencil, const Update& update) {
  const auto describe = [&](UpdatePass& fused) {
    gl::Pass& pass = fused.pass();
    pass.include("gpu/coarse_stencil.glsl").uniform("parity", static_cast<int>(stencil.parity));
    if (stencil.local != nullptr) {
      pass.input("blocks", on_device(stencil.blocks->part(stencil.parity)).planes);
      fused.read_anywhere_as("local", *stencil.local);
    }
    if (stencil.neighbours != nullptr) {
      const double factor = stencil.hopping_factor * stencil.links->type().storage.range;
      pass.input("links", on_device(stencil.links->part(stencil.parity)).planes)
          .uniform("hopping_factor", static_cast<float>(factor));
      fused.read_anywhere_as("neighbours", *stencil.neighbours);
    }
  };
  const auto id = DeviceField::identity_of;
  StencilPart part{.identity = {1 + static_cast<int>(stencil.parity), id(stencil.blocks),
                                id(stencil.local), id(stencil.links), id(stencil.neighbours),
                                std::bit_cast<Index>(stencil.hopping_factor)},
                   // Small groups spread the few sites over all of a device.
                   .tiling = {.group = {canvas_.is_small() ? 4 : 16, 8}},
                   .helpers = stencil.neighbours == nullptr
                                  ? 1
                                  : coarse_steps + (stencil.local != nullptr ? 1 : 0),
                   .spreads_result = stencil.local == update.result,
                   .describe = describe};
  if (geometry().is_split() && stencil.neighbours != nullptr) {
    GhostExchange& faces = exchange(Halo::faces(geometry(), 1));
    faces.start({stencil.neighbours});
    faces.finish();
  }
  return updater_->run(update, part);
}

}  // namespace wcg::gpu
