#pragma once

#include <span>

#include "lattice/geometry.h"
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
/// A Stencil is one use of the rows of M that belong to one parity.
struct Stencil {
  enum class Form {
    /// A local + B neighbours
    multiply,
    /// A^-1 (local - B neighbours)
    solve,
    /// M neighbours on the whole lattice, for fields whose sources 0 and 1 are the even and the odd
    /// sites. `parity` must be even, and `local` null.
    whole
  };

  Form form;
  Parity parity;
  /// On the other parity. It must not be written by the same update.
  const Field* neighbours;
  /// Null stands for zero.
  const Field* local = nullptr;
  /// Use M^dagger in place of M.
  bool adjoint = false;
  /// Of the whole form, for Wilson types.
  Chirality chirality = Chirality::both;
  /// False leaves B out.
  bool hops = true;

  /// None for the whole form.
  std::optional<Parity> parity_of_neighbours() const {
    return form == Form::whole ? std::nullopt : std::optional(opposite(parity));
  }
};

/// A Dirac operator on some Backend, which must outlive it.
class Dirac {
 public:
  virtual ~Dirac() = default;

  /// Carries out `update` with the stencil's value as the operator's output. On several ranks it
  /// first fetches what it needs of the ghosts of `neighbours`.
  virtual Sums apply(const Stencil& stencil, const Update& update) = 0;
};

}  // namespace wcg
