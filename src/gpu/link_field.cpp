#include "gpu/link_field.h"

#include <cstring>

#include "gpu/real_uniforms.h"

namespace wcg::gpu {
namespace {

constexpr int full_link_planes = planes_for(18);

gl::Texture make_link_planes(const Canvas& canvas, const Storage& storage) {
  return canvas.make_planes(storage.link_precision(), dimensions * planes_for(storage.link_reals));
}

}  // namespace

LinkField::LinkField(const Canvas& canvas, const Storage& storage, double range)
    : storage_(storage),
      range_(range),
      textures_{make_link_planes(canvas, storage), make_link_planes(canvas, storage)} {}

LinkField LinkField::upload(const Canvas& canvas, const GaugeField& gauge, const Storage& storage,
                            double range) {
  LinkField links(canvas, storage, range);
  gl::Texture unpacked = make_link_planes(canvas, {arithmetic_for(storage.link_precision()), 18});
  for (const Parity parity : both_parities) {
    canvas.upload(unpacked, 0, dimensions * full_link_planes, [&](Index half_index, double* reals) {
      const Index site = gauge.geometry().site(parity, half_index).index;
      for (int mu = 0; mu < dimensions; ++mu) {
        std::memcpy(reals + 4 * full_link_planes * mu, &gauge.link(site, mu), sizeof(Link));
      }
    });
    links.pack(canvas, unpacked, parity);
  }
  return links;
}

LinkField LinkField::packed(const Canvas& canvas, const Storage& storage, double range) const {
  LinkField links(canvas, storage, range);
  for (const Parity parity : both_parities) links.pack(canvas, texture(parity), parity);
  return links;
}

void LinkField::bind(gl::Pass& pass, const std::string& name, Parity parity) const {
  pass.input(name + "_here", texture(parity)).input(name + "_there", texture(opposite(parity)));
}

void LinkField::pack(const Canvas& canvas, const gl::Texture& unpacked, Parity parity) {
  const bool double_math = storage_.link_precision() == Precision::double_;
  gl::Pass pass = canvas.make_pass(double_math);
  pass.include("gpu/pack_links.glsl")
      .define("LINK_REALS", storage_.link_reals)
      .uniform("parity", static_cast<int>(parity))
      .uniform("shrink", real_uniform(1 / range_, double_math))
      .input("unpacked", unpacked)
      .output("packed_links", texture(parity));
  if (storage_.precision == Precision::half) pass.define("HALF_LINKS");
  canvas.run(pass, dimensions);
}

}  // namespace wcg::gpu
