#include "io/npy_gauge.h"

namespace wcg::io {

bool looks_like_links(const NpyShape& shape) {
  return shape.size() == dimensions + 3 && shape[dimensions + 1] == colours &&
         shape.back() == colours;
}

GaugeHeader read_npy_gauge_header(const InputFile& file) {
  const NpyArray array(file);
  const NpyShape& shape = array.shape();
  if (!looks_like_links(shape) || shape[dimensions] != dimensions) {
    throw InputError(
        "its array has the shape {}, but a gauge field has (t, z, y, x, 4, 3, 3), with the "
        "directions x, y, z, t{}",
        tuple_text(shape),
        looks_like_links(shape) && shape[0] == dimensions ? "; save numpy.moveaxis(array, 0, 4)"
                                                          : "");
  }
  GaugeHeader header{{GaugeFormat::npy, {}, array.encoding()}, array.data_offset()};
  for (int mu = 0; mu < dimensions; ++mu) {
    header.layout.extents[mu] = static_cast<int>(shape[time_direction - mu]);
  }
  return header;
}

void read_npy_links(const InputFile& file, GaugeField& field) {
  constexpr int per_link = colours * colours;
  NpyArray(file).read(field.geometry(), false, [&](const Site& site, int, int i, Complex value) {
    field.link(site.index, i / per_link)[i % per_link] = value;
  });
  field.refresh_ghosts();
}

void write_npy_gauge(AtomicFile& file, const LinkLayout& layout, const GaugeField& field) {
  write_npy_header(file, npy_shape(layout.extents, {dimensions, colours, colours}),
                   layout.encoding);
  write_sites(file, layout.stream(field.geometry()), link_encoder(layout, field));
}

}  // namespace wcg::io
