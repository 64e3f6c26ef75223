#pragma once

#include <array>
#include <memory>
#include <utility>

#include "lattice/field_type.h"

namespace wcg {

class Backend;

/// Numbers on the lattice, wherever they are kept. The Backend that made it must outlive it.
class Field {
 public:
  virtual ~Field() = default;

  const FieldType& type() const { return type_; }
  const Geometry& geometry() const { return geometry_; }
  /// Throws an Error for a field in host memory that no back end made.
  Backend& backend() const;
  virtual bool is_on_host() const = 0;

  /// What holds the sites of that parity: the field itself, unless it is kept as two halves.
  virtual const Field& part(Parity /*parity*/) const { return *this; }
  Field& part(Parity parity) { return const_cast<Field&>(std::as_const(*this).part(parity)); }

  /// Grows whenever a back end or copy() writes to it.
  Index version() const { return part(Parity::even).changes_ + part(Parity::odd).changes_; }
  void note_change() { ++changes_; }

 protected:
  Field(const Geometry& geometry, const FieldType& type, Backend* backend = nullptr)
      : geometry_(geometry), type_(type), backend_(backend) {}
  Field(const Field&) = default;
  Field& operator=(const Field&) = default;

 private:
  Geometry geometry_;
  FieldType type_;
  Backend* backend_;
  Index changes_ = 0;
};

/// A field on the whole lattice, kept as one field for each parity.
class Halves final : public Field {
 public:
  Halves(Backend& backend, const FieldType& type);

  bool is_on_host() const override { return halves_[0]->is_on_host(); }
  using Field::part;
  const Field& part(Parity parity) const override { return *halves_[static_cast<int>(parity)]; }

 private:
  std::array<std::unique_ptr<Field>, 2> halves_;
};

/// The only transfer: between any two places and storages, on the sites that both fields have.
void copy(const Field& from, Field& to);

/// For a Kernel to write: a vector on the whole lattice comes as Halves.
std::unique_ptr<Field> make_output(Backend& backend, const FieldType& type);
/// Beside that field, and of its type.
std::unique_ptr<Field> make_like(const Field& field);
/// An uncompressed copy, in single or double precision as asked if the back end has both. What is
/// computed from it stays in that place and precision.
std::unique_ptr<Field> copy_on(Backend& backend, const Field& field,
                               Precision precision = Precision::double_);

}  // namespace wcg
