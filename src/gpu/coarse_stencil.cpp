#include <bit>

#include "gpu/backend.h"
#include "gpu/ghost_exchange.h"
#include "gpu/updater.h"

namespace wcg::gpu {
namespace {

// With more texels than this, a device is busy without taking the steps apart.
constexpr Index most_idle_texels = 1 << 17;

/// `steps` stands for the neighbours. A result with several slices gets one step in each.
Sums run_rows(Updater& updater, const Canvas& canvas, const CoarseStencil& stencil,
              const Field* steps, const Update& update) {
  const bool one_step = update.result->type().slices > 1;
  const auto describe = [&](UpdatePass& fused) {
    gl::Pass& pass = fused.pass();
    pass.include("gpu/coarse_stencil.glsl").uniform("parity", static_cast<int>(stencil.parity));
    if (one_step) pass.define("ONE_STEP");
    if (steps != nullptr) fused.read_anywhere_as("steps", *steps);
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
  return updater.run(
      update, {.identity = {1 + static_cast<int>(stencil.parity), id(stencil.blocks),
                            id(stencil.local), id(stencil.links), id(stencil.neighbours), id(steps),
                            std::bit_cast<Index>(stencil.hopping_factor)},
               // Small groups spread the few sites over all of a device.
               .tiling = {.group = {canvas.texels() < 1 << 15 || one_step ? 4 : 16, 8}},
               .spreads_result = stencil.local == update.result,
               .describe = describe});
}

}  // namespace

Sums Backend::apply(const CoarseStencil& stencil, const Update& update) {
  const Field* const neighbours = stencil.neighbours;
  if (geometry().is_split() && neighbours != nullptr) {
    GhostExchange& faces = exchange(Halo::faces(geometry(), 1));
    faces.start({neighbours});
    faces.finish();
  }
  if (neighbours == nullptr || canvas_.stage() == gl::Stage::fragment ||
      canvas_.texels() * neighbours->type().sources > most_idle_texels)
    return run_rows(*updater_, canvas_, stencil, nullptr, update);
  // An invocation would wait for one load after the other.
  Field& steps = updater_->spare(*this, neighbours->type().with_slices(coarse_steps));
  run_rows(*updater_, canvas_,
           {stencil.parity, nullptr, nullptr, stencil.links, neighbours, stencil.hopping_factor},
           nullptr, {.result = &steps});
  return run_rows(*updater_, canvas_, {stencil.parity, stencil.blocks, stencil.local}, &steps,
                  update);
}

}  // namespace wcg::gpu
