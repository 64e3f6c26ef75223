#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lattice/backend.h"

namespace wcg {

using Vectors = std::vector<std::unique_ptr<Field>>;
using FieldList = std::vector<const Field*>;

FieldList list_of(const Vectors& vectors);

/// The algebra of many vectors of one type, with numbers that the host sees. It waits for the
/// device once for a whole batch of dot products.
class VectorSpace {
 public:
  VectorSpace(Backend& backend, const FieldType& type)
      : backend_(backend), scratch_(backend.make_field(type)) {}

  Backend& backend() const { return backend_; }
  const FieldType& type() const { return scratch_->type(); }
  std::unique_ptr<Field> make() const { return backend_.make_field(type()); }

  double norm(const Field& v);
  void scale(Field& result, double factor, const Field& v);
  /// q^dagger v for each q.
  std::vector<Complex> dots(const FieldList& basis, const Field& v);
  /// sum += the combination of `basis` with those weights.
  void add(Field& sum, const FieldList& basis, std::span<const Complex> weights);
  /// result = that combination.
  void combine(Field& result, const FieldList& basis, std::span<const Complex> weights);
  /// Takes from `v` its components along an orthonormal basis, and returns them.
  std::vector<Complex> remove(Field& v, const FieldList& basis);
  /// The same, as often as rounding requires, and adds them to `components`. Returns the norm of
  /// what is left.
  double orthogonalise(Field& v, const FieldList& basis, std::span<Complex> components = {});

  /// Of vectors in any precision and on any back end.
  Vectors copies_of(const Vectors& vectors) const;

 private:
  Backend& backend_;
  std::unique_ptr<Field> scratch_;
};

}  // namespace wcg
