#include "gpu/device_field.h"

namespace wcg::gpu {
namespace {

Index fields_made = 0;

MemoryClaim claim_planes(const Canvas& canvas, const FieldType& type) {
  const Layout layout(canvas, type);
  const int plane_bytes = 8 << static_cast<int>(type.precision());
  const double bytes = 1.0 * canvas.size().x * canvas.size().y * layout.slices *
                       layout.planes_per_slice * plane_bytes;
  return canvas.device().info().software ? MemoryClaim::on_host(bytes)
                                         : MemoryClaim::on_device(bytes);
}

}  // namespace

Layout::Layout(const Canvas& canvas, const FieldType& type)
    : reals(type.kind == Kind::links ? type.storage.link_reals
                                     : type.reals() / canvas.site_texels()),
      planes_per_element(planes_for(reals)),
      planes_per_slice(type.kind == Kind::blocks ? 3
                       : canvas.is_wide()        ? type.sources
                                                 : planes_per_element),
      slices(type.parts() * planes_per_element / planes_per_slice) {}

DeviceField::DeviceField(wcg::Backend& backend, const Canvas& canvas, const FieldType& type)
    : Field(canvas.geometry(), type, &backend),
      identity_(++fields_made),
      claim_(claim_planes(canvas, type)),
      layout(canvas, type),
      planes(canvas.make_planes(type.precision(), layout.slices * layout.planes_per_slice)) {
  if (type.kind == Kind::vector && type.precision() == Precision::half &&
      type.components() != colours) {
    scales = canvas.make_layers(gl::Format::r32f, layout.slices);
  }
}

}  // namespace wcg::gpu
