// The device's side of copy(). Fields travel in a plain storage, so that only shaders know the
// others.

#include "core/log.h"
#include "gpu/backend.h"
#include "gpu/device_field.h"
#include "gpu/real_uniforms.h"

namespace wcg::gpu {
namespace {

FieldType plain_form(const FieldType& type) {
  return type.with(
      Storage{arithmetic_for(type.precision()), std::max(type.storage.link_reals, 12)});
}

/// Calls visit(parity, element, its planes) for all that both fields have.
template <typename Visit>
void for_each_element(const DeviceField& field, const Field& other, const Visit& visit) {
  const int planes = field.layout.planes_per_element;
  for (const Parity parity : both_parities) {
    if (!field.type().covers(parity) || !other.type().covers(parity)) continue;
    for (int n = 0; n < field.type().elements(); ++n) {
      visit(parity, n,
            Canvas::Span{field.type().part(parity, n) * planes, planes, field.layout.reals});
    }
  }
}

/// Finding a site's coordinates costs more than copying it, and only links need them.
template <typename Host>
auto* reals_of(Host& field, Parity parity, Index half_index, int element) {
  const FieldType& type = field.type();
  if (type.kind != Kind::vector) {
    return &field.template at<double>(field.geometry().site(parity, half_index), element);
  }
  const Index place = type.part(parity, element) * field.sites() + half_index;
  return &field.template values<double>()[place * type.reals()];
}

}  // namespace

void Backend::transfer(const Field& from, Field& to) {
  if (from.is_on_host() && to.type().kind == Kind::links) log::debug("uploading links");
  const Field* done = nullptr;
  for (const Parity parity : both_parities) {
    if (!from.type().covers(parity) || !to.type().covers(parity)) continue;
    const Field& resident = to.is_on_host() ? from.part(parity) : to.part(parity);
    if (std::exchange(done, &resident) == &resident) continue;
    if (from.is_on_host()) {
      upload(from, on_device(to.part(parity)));
    } else if (to.is_on_host()) {
      download(on_device(resident), to);
    } else {
      convert(on_device(from.part(parity)), on_device(to.part(parity)));
    }
  }
}

void Backend::upload(const Field& from, DeviceField& to) {
  std::optional<DeviceField> plain;
  if (to.type() != plain_form(to.type())) plain.emplace(*this, canvas_, plain_form(to.type()));
  DeviceField& target = plain ? *plain : to;
  for_each_element(target, from, [&](Parity parity, int n, const Canvas::Span& span) {
    const HostField& host = on_host(from.part(parity));
    canvas_.upload(target.planes, span, [&](Index i) { return reals_of(host, parity, i, n); });
  });
  if (plain) convert(*plain, to);
}

void Backend::download(const DeviceField& from, Field& to) {
  std::optional<DeviceField> plain;
  if (from.type() != plain_form(from.type())) {
    convert(from, plain.emplace(*this, canvas_, plain_form(from.type())));
  }
  const DeviceField& source = plain ? *plain : from;
  for_each_element(source, to, [&](Parity parity, int n, const Canvas::Span& span) {
    HostField& host = on_host(to.part(parity));
    canvas_.download(source.planes, span, [&](Index i) { return reals_of(host, parity, i, n); });
    const bool is_links = host.type().kind == Kind::links;
    if (is_links ? span.reals == 18 : !geometry().is_split()) return;
    parallel_for(host.sites(), [&](Index i) {
      const Site x = geometry().site(parity, i);
      if (is_links) rebuild_third_row(host.at<Link>(x, n));
      // Other ghosts on the device may never have been written.
      if (!is_links && !geometry().owns(x))
        std::fill_n(&host.at<double>(x, n), host.type().reals(), 0);
    });
  });
}

void Backend::convert(const DeviceField& from, DeviceField& to, std::optional<int> only_slice) {
  const FieldType& type = to.type();
  if ((from.type().subset == Subset::whole) != (type.subset == Subset::whole)) {
    throw Error("a device cannot copy between a vector on the whole lattice and its halves");
  }
  if (type.kind == Kind::vector) {
    apply({.result = &to, .terms = {{1.0, &from}}});
    return;
  }
  const bool double_math =
      std::max(from.type().precision(), type.precision()) == Precision::double_;
  gl::Pass pass = canvas_.make_pass(double_math);
  pass.input("original", from.planes)
      .output("copy", to.planes)
      .uniform("shrink", real_uniform(from.type().storage.range / type.storage.range, double_math))
      .define("WRITE_COPY",
              type.precision() == Precision::double_ ? "WRITE_DOUBLES" : "WRITE_FLOATS");
  if (type.kind != Kind::links || (from.type().storage == type.storage && !type.storage.packed)) {
    pass.include("gpu/copy_planes.glsl").define("PLANES", to.layout.planes_per_slice);
  } else {
    pass.include("gpu/pack_links.glsl")
        .define("ORIGINAL_REALS", from.layout.reals)
        .define("LINK_REALS", to.layout.reals)
        .uniform("parity", static_cast<int>(type.subset));
    if (from.type().precision() != Precision::double_) pass.define("SINGLE_LINKS");
    if (type.precision() == Precision::half) pass.define("HALF_LINKS");
    if (dynamic_cast<Backend&>(to.backend()).canvas_.stage() == gl::Stage::compute)
      pass.define("FOR_COMPUTE_STAGE");
  }
  canvas_.run(pass, to.layout.slices, only_slice);
}

}  // namespace wcg::gpu
