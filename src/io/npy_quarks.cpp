#include "io/npy_quarks.h"

#include "io/quark_sites.h"

namespace wcg::io {
namespace {

NpyShape quark_axes(int spins, NpyLayout layout) {
  if (layout == NpyLayout::vectors) return {spins, colours};
  return {spins, spins, colours, colours};
}

int vectors_per_field(int spins, NpyLayout layout) {
  return layout == NpyLayout::vectors ? 1 : spins * colours;
}

/// Element `i` at a site of the n-th vector or propagator.
template <typename Quarks>
auto& npy_element(Quarks& field, NpyLayout layout, const Site& site, int n, int i) {
  if (layout == NpyLayout::vectors) return field.at(site, i / colours, i % colours, n);
  return matrix_element(field, site, i, n * field.type().components());
}

struct QuarkArrangement {
  NpyLayout layout;
  bool has_field_axis;
};

/// Staggered quarks may leave out the axes of spin.
QuarkArrangement arrangement_of(const NpyArray& array, const Extents& lattice, int spins) {
  const NpyShape& shape = array.shape();
  if (shape == npy_shape(lattice, {dimensions, colours, colours})) {
    throw InputError("it holds a gauge field, not quark vectors");
  }
  for (const NpyLayout layout : {NpyLayout::vectors, NpyLayout::matrices}) {
    const NpyShape axes = quark_axes(spins, layout);
    const NpyShape spinless(axes.begin() + std::ssize(axes) / 2, axes.end());
    for (const NpyShape& site_axes : {axes, spins == 1 ? spinless : axes}) {
      const NpyShape one = npy_shape(lattice, site_axes);
      if (shape == one) return {layout, false};
      if (!shape.empty() && NpyShape(shape.begin() + 1, shape.end()) == one) return {layout, true};
    }
  }
  throw InputError(
      "its array has the shape {}, but this lattice and action need {}: t, z, y, x, spin, colour; "
      "or {} for a propagator",
      tuple_text(shape), tuple_text(npy_shape(lattice, quark_axes(spins, NpyLayout::vectors))),
      tuple_text(npy_shape(lattice, quark_axes(spins, NpyLayout::matrices))));
}

}  // namespace

QuarkField read_npy_quarks(const InputFile& file, const Geometry& geometry, int spins) {
  const NpyArray array(file);
  const QuarkArrangement stored = arrangement_of(array, geometry.lattice(), spins);
  const auto count = static_cast<int>(stored.has_field_axis ? array.shape().front() : 1);
  QuarkField field(geometry, spins, count * vectors_per_field(spins, stored.layout));
  array.read(geometry, stored.has_field_axis, [&](const Site& site, int n, int i, Complex value) {
    npy_element(field, stored.layout, site, n, i) = value;
  });
  return field;
}

NpyLayout npy_layout(const InputFile& file, const Geometry& geometry, int spins) {
  return arrangement_of(NpyArray(file), geometry.lattice(), spins).layout;
}

void write_npy_quarks(AtomicFile& file, const QuarkField& field, NpyLayout layout) {
  const Geometry& geometry = field.geometry();
  const int vectors = vectors_per_field(field.spins(), layout);
  if (field.sources() % vectors != 0) throw Error("these vectors are no whole propagators");
  const int count = field.sources() / vectors;
  NpyShape shape = npy_shape(geometry.lattice(), quark_axes(field.spins(), layout));
  if (count > 1) shape.insert(shape.begin(), count);
  const Encoding encoding{Precision::double_, std::endian::little};
  write_npy_header(file, shape, encoding);

  const int elements = vectors * field.type().components();
  const SiteStream stream =
      SiteStream{geometry.lattice_volume(), encoding.bytes(elements)}.shared_like(geometry);
  for (int n = 0; n < count; ++n) {
    write_sites(file, stream, [&](Index position, char* bytes) {
      const Site site = *geometry.find(position);
      for (int i = 0; i < elements; ++i) {
        encoding.encode({&npy_element(field, layout, site, n, i), 1}, bytes + encoding.bytes(i));
      }
    });
  }
}

}  // namespace wcg::io
