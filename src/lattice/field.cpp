#include "lattice/field.h"

#include <cstring>

#include "core/error.h"
#include "lattice/backend.h"
#include "lattice/host_field.h"

namespace wcg {
namespace {

void copy_on_host(const HostField& from, HostField& to, Parity parity) {
  const FieldType& type = to.type();
  parallel_for(to.geometry().half_volume(), [&](Index half_index) {
    const Site x = to.geometry().site(parity, half_index);
    for (int n = 0; n < type.elements(); ++n) {
      if (type.precision() == from.type().precision()) {
        std::memcpy(&to.at<std::byte>(x, n), &from.at<std::byte>(x, n), to.element_bytes());
      } else if (type.precision() == Precision::single) {
        std::copy_n(&from.at<double>(x, n), type.reals(), &to.at<float>(x, n));
      } else {
        std::copy_n(&from.at<float>(x, n), type.reals(), &to.at<double>(x, n));
      }
    }
  });
}

}  // namespace

Backend& Field::backend() const {
  if (backend_ == nullptr) throw Error("this field belongs to no back end");
  return *backend_;
}

Halves::Halves(Backend& backend, const FieldType& type)
    : Field(backend.geometry(), type.on(Subset::whole), &backend),
      halves_{backend.make_field(type.on(Subset::even)), backend.make_field(type.on(Subset::odd))} {
}

void copy(const Field& from, Field& to) {
  if (from.geometry() != to.geometry() || from.type().kind != to.type().kind ||
      from.type().reals() != to.type().reals() || from.type().elements() != to.type().elements()) {
    throw Error("a field cannot be copied to one of another shape");
  }
  for (const Parity parity : both_parities) to.part(parity).note_change();
  // Of two stages on one device, only that of the finer field may have doubles.
  const bool from_is_finer = from.type().precision() > to.type().precision();
  if (!from.is_on_host() && (to.is_on_host() || from_is_finer)) {
    return from.backend().transfer(from, to);
  }
  if (!to.is_on_host()) return to.backend().transfer(from, to);
  for (const Parity parity : both_parities) {
    if (!from.type().covers(parity) || !to.type().covers(parity)) continue;
    copy_on_host(on_host(from.part(parity)), on_host(to.part(parity)), parity);
  }
}

std::unique_ptr<Field> make_output(Backend& backend, const FieldType& type) {
  if (type.kind == Kind::vector && type.subset == Subset::whole)
    return std::make_unique<Halves>(backend, type);
  return backend.make_field(type);
}

std::unique_ptr<Field> make_like(const Field& field) {
  return make_output(field.backend(), field.type());
}

std::unique_ptr<Field> copy_on(Backend& backend, const Field& field, Precision precision) {
  auto copied = make_output(backend, field.type().with(Storage{backend.nearest_to(precision)}));
  copy(field, *copied);
  return copied;
}

}  // namespace wcg
