#pragma once

#include <vector>

#include "lattice/coefficient.h"
#include "lattice/field.h"

namespace wcg {

struct Term {
  Coefficient factor;
  const Field* field;
};

/// All the linear algebra that one sweep over the lattice can do:
///
///     result       = factor * (an operator's output, if there is one) + terms
///     accumulator += increments
///
/// Every field is read before any is written, so `result` may appear among the terms. Fields may
/// differ in precision; the arithmetic is in double if any of them is.
struct Update {
  Field* result;
  Coefficient factor{};
  std::vector<Term> terms{};
  Field* accumulator = nullptr;
  std::vector<Term> increments{};
  /// Sums |result|^2.
  bool norm2 = false;
  /// Sums result^dagger dot_with, and |result|^2 as well.
  const Field* dot_with = nullptr;
  /// Each adds its factor, which must be real, times |field|^2 to that sum of |result|^2.
  std::vector<Term> squares{};

  bool has_sums() const { return norm2 || dot_with != nullptr; }
};

/// For an operator that adds `shift` times `in` to the output of another.
inline Update with_shift(Update update, double shift, const Field& in) {
  if (shift != 0) update.terms.push_back({update.factor * shift, &in});
  return update;
}

/// For an operator whose output is that sum of fields.
inline Update without_operator(Update update, const std::vector<Term>& output) {
  for (const Term& term : output) update.terms.push_back({update.factor * term.factor, term.field});
  update.factor = 1.0;
  return update;
}

}  // namespace wcg
