#pragma once

#include <span>

#include "lattice/action.h"
#include "lattice/update.h"

namespace wcg {

/// A spin matrix that acts on an operator's output: 1, gamma5 or (1 +- gamma5) / 2.
enum class Chirality { both, gamma5, positive, negative };

/// What it multiplies the upper and the lower spins by.
constexpr std::array<double, 2> weights_of(Chirality chirality) {
  constexpr std::array<std::array<double, 2>, 4> weights{{{1, 1}, {1, -1}, {1, 0}, {0, 1}}};
  return weights[static_cast<int>(chirality)];
}

/// On the components of Wilson vectors, spin fastest.
inline void apply_chirality(Chirality chirality, std::span<Complex> values) {
  if (chirality == Chirality::both) return;
  const std::array weights = weights_of(chirality);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= weights[i / 2 % 2];
}

/// Every operator is M = A + B, where A acts within a site and B joins sites of opposite parity.
/// A Stencil is one use of the rows of M that belong to one parity, or of all its rows.
struct Stencil {
  enum class Form {
    /// A local + B neighbours
    multiply,
    /// A^-1 (local - B neighbours)
    solve
  };

  Form form;
  /// On the other parity. It must not be written by the same update. A field on the whole lattice
  /// is its own `local`, and can only be multiplied.
  const Field* neighbours;
  /// Null stands for zero.
  const Field* local = nullptr;
  /// Use M^dagger in place of M.
  bool adjoint = false;
  /// On the whole lattice, for Wilson types.
  Chirality chirality = Chirality::both;
  /// False leaves B out.
  bool hops = true;

  bool is_whole() const { return neighbours->type().subset == Subset::whole; }
  /// Of the rows; even for the whole lattice.
  Parity parity() const {
    return neighbours->type().subset == Subset::even ? Parity::odd : Parity::even;
  }
};

/// The fields that make up an operator, as far as one Stencil needs them.
struct DiracTerms {
  Action action;
  Storage storage;
  /// For a smeared action, the fat links and the long ones.
  const Field* links = nullptr;
  const Field* long_links = nullptr;
  /// The clover term C, by parity.
  std::array<const Field*, 2> clover{};
  /// C^-1, or for a twisted action (C^2 + twist^2)^-1, on the stencil's rows.
  const Field* clover_inverse = nullptr;

  const Geometry& geometry() const { return links->geometry(); }
};

}  // namespace wcg
