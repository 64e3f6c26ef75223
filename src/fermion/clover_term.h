#pragma once

#include "lattice/derived_field.h"

namespace wcg {

class ResidentLinks;

/// C = 1 - kappa csw sum_{mu < nu} g_mu g_nu F_munu and its inverse, as derived fields. Each is
/// built only once it is asked for, since a solve needs just one for each parity.
class CloverTerm {
 public:
  /// The links must outlive it.
  CloverTerm(ResidentLinks& links, const Action& action) : links_(links), action_(action) {}

  /// The inverse is C^-1, or for a twisted action (C^2 + twist^2)^-1.
  const Field& get(Parity parity, bool inverse, Backend& backend, Precision precision);
  /// Of the modulus of C + i twist g5, on the sites of that parity.
  double log_determinant(Parity parity);
  /// Whether that action has the same of both.
  bool serves(const Action& action) const;

 private:
  struct Blocks {
    DerivedField built;
    Copies copies;
    /// For an operator in half precision.
    std::optional<Storage> smallest;
  };

  void build_term(Field& term) const;

  ResidentLinks& links_;
  Action action_;
  /// By parity, the term and its inverse.
  std::array<std::array<Blocks, 2>, 2> fields_;
};

Kernels clover_kernels();

}  // namespace wcg
