#pragma once

#include "lattice/geometry.h"
#include "lattice/update.h"

namespace wcg {

/// Every operator is M = A + B, where A acts within a site and B joins sites of opposite parity.
/// A Stencil is one use of the rows of M that belong to one parity.
struct Stencil {
  enum class Form {
    /// A local + B neighbours
    multiply,
    /// A^-1 (local - B neighbours)
    solve
  };

  Form form;
  Parity parity;
  /// On the other parity. It must not be written by the same update.
  const Field* neighbours;
  /// Null stands for zero.
  const Field* local = nullptr;
  /// Use M^dagger in place of M.
  bool adjoint = false;
};

/// A Dirac operator on some Backend, which must outlive it.
class Dirac {
 public:
  virtual ~Dirac() = default;

  /// Carries out `update` with the stencil's value as the operator's output.
  virtual Sums apply(const Stencil& stencil, const Update& update) = 0;
};

}  // namespace wcg
