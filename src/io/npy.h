#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/encoding.h"
#include "io/site_stream.h"

// NumPy arrays with the axes t, z, y, x, then those of a site, and perhaps one in front that counts
// fields. What a site holds is the business of npy_gauge.h and npy_quarks.h.

namespace wcg::io {

using NpyShape = std::vector<Index>;

/// The axes of the lattice, then `site_axes`.
NpyShape npy_shape(const Extents& lattice, const NpyShape& site_axes);
/// As Python prints it.
std::string tuple_text(const NpyShape& shape);

bool is_npy(const InputFile& file);
/// Of an array of any type, whole or not.
NpyShape read_npy_shape(const InputFile& file);

/// An array of complex, real, whole or Boolean numbers, in C or Fortran order.
class NpyArray {
 public:
  /// Receives an element, by its position among those of a site in C order. It runs in parallel.
  using Receiver = std::function<void(const Site& site, int field, int element, Complex value)>;

  /// Throws an InputError unless the file holds just what its header says. It must outlive this.
  explicit NpyArray(const InputFile& file);

  const NpyShape& shape() const { return shape_; }
  Index data_offset() const { return data_offset_; }
  /// Of the numbers, or the nearest that holds them.
  Encoding encoding() const;
  /// Whether the bytes are those that encoding() would write, in C order.
  bool is_plain() const { return kind_ == 'c' && !fortran_order_; }

  /// Reads the own sites of `geometry`, whose lattice the shape must have: in its first four axes,
  /// or with `has_field_axis` in the four after the first.
  void read(const Geometry& geometry, bool has_field_axis, const Receiver& receive) const;

 private:
  void parse_type(std::string_view type);
  Complex decode(const char* bytes) const;

  const InputFile& file_;
  NpyShape shape_;
  Index data_offset_ = 0;
  bool fortran_order_ = false;
  /// NumPy's letter for the kind of number.
  char kind_ = 'c';
  Index item_bytes_ = 0;
  std::endian order_ = std::endian::little;
};

/// For complex numbers in C order.
void write_npy_header(AtomicFile& file, const NpyShape& shape, const Encoding& encoding);

}  // namespace wcg::io
