#pragma once

#include "lattice/field.h"

namespace wcg {

/// The rows of one parity of an operator on a coarse lattice, whose couplings are dense matrices:
///
///     blocks(x) local(x) + hopping_factor sum_d links(x, d) neighbours(x + d)
///
/// A null vector leaves its term out. The steps d are +x, -x, +y and so on, and the columns of
/// their matrices follow one another.
struct CoarseStencil {
  Parity parity;
  const Field* blocks = nullptr;
  const Field* local = nullptr;
  const Field* links = nullptr;
  const Field* neighbours = nullptr;
  double hopping_factor = 1;
};

inline constexpr int coarse_steps = 2 * dimensions;

}  // namespace wcg
