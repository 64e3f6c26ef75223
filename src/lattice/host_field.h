#pragma once

#include "core/host_array.h"
#include "lattice/field.h"
#include "lattice/geometry.h"

namespace wcg {

/// A Field in host memory, in double precision, zero at first. From slowest to fastest: source,
/// site, colour, spin.
class HostField final : public Field {
 public:
  HostField(const Geometry& geometry, const FieldShape& shape)
      : Field(shape.with(Precision::double_)),
        sites_(geometry.half_volume()),
        values_(sites_ * shape.sources * shape.components()) {}

  Index sites() const { return sites_; }
  Complex* site(Index half_index, int source = 0) { return &values_[offset(half_index, source)]; }
  const Complex* site(Index half_index, int source = 0) const {
    return &values_[offset(half_index, source)];
  }
  std::span<Complex> values() { return values_.span(); }
  std::span<const Complex> values() const { return values_.span(); }

  /// Fetches the ghosts up to `depth` steps from the block along one direction, for a field on the
  /// sites of `parity`, or without one on the even and odd sites in turn. Otherwise the ghosts of a
  /// vector mean nothing, so even a const one may.
  void refresh_ghosts(const Geometry& geometry, std::optional<Parity> parity, int depth) const;

 private:
  Index offset(Index half_index, int source) const {
    return (source * sites_ + half_index) * shape().components();
  }

  Index sites_;
  HostArray<Complex> values_;
};

}  // namespace wcg
