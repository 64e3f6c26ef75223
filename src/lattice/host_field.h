#pragma once

#include <optional>
#include <span>

#include "core/host_array.h"
#include "lattice/field.h"

namespace wcg {

class Halo;

/// A Field in host memory, zero at first, uncompressed, and in double precision but for links and
/// columns that ask for single. Those and the algebra run site by site, with the element fastest.
/// The others run part by part, and a vector's spin is faster than its colour.
class HostField : public Field {
 public:
  HostField(const Geometry& geometry, const FieldType& type, Backend* backend = nullptr);

  bool is_on_host() const override { return true; }
  std::size_t element_bytes() const { return element_bytes_; }

  /// Element n at a site, or the first of its numbers.
  template <typename Element>
  const Element& at(const Site& site, int n = 0) const {
    const Index place = is_site_major_
                            ? site.index * type().slices + n
                            : type().part(site.parity(), n) * sites() + site.half_index();
    return *reinterpret_cast<const Element*>(&bytes_[place * static_cast<Index>(element_bytes_)]);
  }
  template <typename Element>
  Element& at(const Site& site, int n = 0) {
    return const_cast<Element&>(std::as_const(*this).at<Element>(site, n));
  }

  template <typename Element = Complex>
  std::span<const Element> values() const {
    return {reinterpret_cast<const Element*>(bytes_.data()), bytes_.size() / sizeof(Element)};
  }
  template <typename Element = Complex>
  std::span<Element> values() {
    return {reinterpret_cast<Element*>(bytes_.data()), bytes_.size() / sizeof(Element)};
  }

  /// Of one parity.
  Index sites() const { return sites_; }
  /// The components of a vector.
  Complex* site(Index half_index, int part = 0) { return &values()[offset(half_index, part)]; }
  const Complex* site(Index half_index, int part = 0) const {
    return &values()[offset(half_index, part)];
  }

  /// Fetches ghosts from their owners: of one parity or both, and of one element or all. They only
  /// mirror other sites, so even a const field may.
  void refresh_ghosts(const Halo& halo, std::optional<Parity> only_parity = {},
                      std::optional<int> only_element = {}) const;
  /// On several ranks, those up to `depth` steps from the block along one direction.
  void refresh_faces(int depth) const;

 private:
  Index offset(Index half_index, int part) const {
    return (part * sites_ + half_index) * type().components();
  }

  Index sites_;
  bool is_site_major_;
  std::size_t element_bytes_;
  HostArray<std::byte> bytes_;
};

/// Element n at a site of a field on the host, which may be kept as Halves.
template <typename Element>
const Element* host_element(const Field& field, const Site& site, int n = 0) {
  return &static_cast<const HostField&>(field.part(site.parity())).at<Element>(site, n);
}
template <typename Element>
Element* host_element(Field& field, const Site& site, int n = 0) {
  return const_cast<Element*>(host_element<Element>(std::as_const(field), site, n));
}

inline const HostField& on_host(const Field& field) {
  return dynamic_cast<const HostField&>(field);
}
inline HostField& on_host(Field& field) { return dynamic_cast<HostField&>(field); }

}  // namespace wcg
