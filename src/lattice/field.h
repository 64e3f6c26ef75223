#pragma once

#include "core/names.h"
#include "lattice/link.h"

namespace wcg {

/// How numbers are stored. Half is 16-bit fixed point with a scale per site, computed in single.
enum class Precision { half, single, double_ };

inline Names names_of(Precision /*tag*/) { return {"half", "single", "double"}; }

struct FieldShape {
  /// 4 for Wilson types, 1 for staggered ones.
  int spins = 4;
  /// Right-hand sides that travel together. To a solver they are one long vector.
  int sources = 1;
  Precision precision = Precision::double_;

  /// Complex numbers per site and source.
  int components() const { return spins * colours; }
  FieldShape with(Precision other) const { return {spins, sources, other}; }
  bool operator==(const FieldShape&) const = default;
};

/// A quark vector on the sites of one parity, wherever the Backend that made it keeps it.
class Field {
 public:
  virtual ~Field() = default;
  const FieldShape& shape() const { return shape_; }

 protected:
  explicit Field(const FieldShape& shape) : shape_(shape) {}
  Field(const Field&) = default;
  Field& operator=(const Field&) = default;

 private:
  FieldShape shape_;
};

}  // namespace wcg
