#pragma once

#include "lattice/backend.h"

namespace wcg {

/// The steps to a neighbour: staggered quarks keep to their own corner of the hypercube.
constexpr int smearing_reach(int spins) { return spins == 1 ? 2 : 1; }

struct Wuppertal {
  int steps = 0;
  double alpha = 0.25;
  /// The plane wave that it damps least, in units of 2 pi / L (Bali and others, arXiv:1602.05525).
  std::array<double, 3> momentum{};
  int reach = 1;
};

/// `steps` times over, psi becomes (psi + alpha H psi) / (1 + 6 alpha), where H sums the six
/// spatial neighbours, carried along the links. Both fields come from copy_on(), in one place.
void smear_wuppertal(Field& quarks, const Field& links, const Wuppertal& smearing);

Kernels wuppertal_kernels();

}  // namespace wcg
