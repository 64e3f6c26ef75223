#include "lattice/host_field.h"

#include "lattice/halo.h"

namespace wcg {
namespace {

bool keeps_single(const FieldType& type) {
  return (type.kind == Kind::links || type.kind == Kind::columns) &&
         type.precision() == Precision::single;
}

}  // namespace

HostField::HostField(const Geometry& geometry, const FieldType& type, Backend* backend)
    : Field(geometry,
            type.with(Storage{keeps_single(type) ? Precision::single : Precision::double_}),
            backend),
      sites_(geometry.half_volume()),
      is_site_major_(type.kind != Kind::vector && type.kind != Kind::blocks),
      element_bytes_(type.reals() * (keeps_single(type) ? sizeof(float) : sizeof(double))),
      bytes_((is_site_major_ ? 2 * type.elements() : type.parts()) * sites_ *
             static_cast<Index>(element_bytes_)) {}

void HostField::refresh_ghosts(const Halo& halo, std::optional<Parity> only_parity,
                               std::optional<int> only_element) const {
  for (const Parity parity : both_parities) {
    if (!type().covers(parity) || only_parity.value_or(parity) != parity) continue;
    halo.refresh(parity, only_element ? 1 : type().elements(), element_bytes_,
                 [&](Index index, int n) {
                   return const_cast<std::byte*>(
                       &at<std::byte>(geometry().site(index), only_element.value_or(n)));
                 });
  }
}

void HostField::refresh_faces(int depth) const {
  if (geometry().is_split()) refresh_ghosts(Halo::faces(geometry(), depth));
}

}  // namespace wcg
