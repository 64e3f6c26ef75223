#pragma once

#include <array>

#include "lattice/host_field.h"

namespace wcg {

/// One or more quark vectors on the whole lattice, on the host, zero at first. A propagator is a
/// QuarkField with a source for each spin and colour, numbered 3 * spin + colour.
class QuarkField final : public Field {
 public:
  QuarkField(const Geometry& geometry, int spins, int sources = 1, int slices = 1)
      : Field(geometry, FieldType::vectors(spins, Subset::whole, Precision::double_, sources)
                            .with_slices(slices)),
        halves_{HostField(geometry, type().on(Subset::even)),
                HostField(geometry, type().on(Subset::odd))} {}
  /// With the spins, slices and sources of that type.
  QuarkField(const Geometry& geometry, const FieldType& like)
      : QuarkField(geometry, like.spins, like.sources, like.slices) {}
  /// A copy of vectors that are kept anywhere, and zero where they have no sites.
  static QuarkField of(const Field& vectors);

  bool is_on_host() const override { return true; }
  using Field::part;
  const Field& part(Parity parity) const override { return half(parity); }
  int spins() const { return type().spins; }
  int sources() const { return type().sources; }

  HostField& half(Parity parity) { return halves_[static_cast<int>(parity)]; }
  const HostField& half(Parity parity) const { return halves_[static_cast<int>(parity)]; }

  /// The components at a site, spin fastest. With a fifth dimension, `source` counts slices too.
  Complex* at(const Site& site, int source = 0) {
    return half(site.parity()).site(site.half_index(), source);
  }
  const Complex* at(const Site& site, int source = 0) const {
    return half(site.parity()).site(site.half_index(), source);
  }
  Complex& at(const Site& site, int spin, int colour, int source = 0) {
    return at(site, source)[colour * spins() + spin];
  }
  const Complex& at(const Site& site, int spin, int colour, int source = 0) const {
    return at(site, source)[colour * spins() + spin];
  }

  /// The Euclidean norm of one source, free of overflow and underflow in the squares.
  double norm(int source = 0) const;

  QuarkField& operator+=(const QuarkField& addend);

  /// See HostField::refresh_faces().
  void refresh_ghosts(int depth);

  /// A copy of `count` sources, from `first` on.
  QuarkField slice(int first, int count = 1) const;
  /// Overwrites the sources from `first` on with those of `part`.
  void assign(int first, const QuarkField& part);

 private:
  std::array<HostField, 2> halves_;
};

}  // namespace wcg
