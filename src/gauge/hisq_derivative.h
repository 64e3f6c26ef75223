#pragma once

#include "lattice/backend.h"

// Smeared links are not in SU(3). The derivative of S by such links V is the matrix G, at each
// link, with which V -> V + dV changes S by Re tr(G^dagger dV).
namespace wcg {

/// What quarks of any Naik epsilon have added up, as links of 18 reals.
struct HisqDerivatives {
  /// By the fat links at an epsilon of zero.
  Field& fat;
  /// By the unitary links W that those are made of.
  Field& unitary;
  /// By the products of three W in a row.
  Field& long_links;
};

/// Adds to `sum` their derivative by `links`, as gauge/moving_links.h defines it. It spoils them.
void pull_back_hisq(const Field& links, const HisqDerivatives& by, Field& sum);

Kernels hisq_derivative_kernels();

}  // namespace wcg
