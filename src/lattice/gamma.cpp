#include "lattice/gamma.h"

#include <array>

namespace wcg {

const SpinMatrix& gamma(int mu) {
  constexpr Complex i(0, 1);
  static const std::array<SpinMatrix, 4> matrices{
      SpinMatrix{{0, 0, 0, i}, {0, 0, i, 0}, {0, -i, 0, 0}, {-i, 0, 0, 0}},
      SpinMatrix{{0, 0, 0, -1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}},
      SpinMatrix{{0, 0, i, 0}, {0, 0, 0, -i}, {-i, 0, 0, 0}, {0, i, 0, 0}},
      SpinMatrix{{0, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}}};
  return matrices[mu];
}

const SpinMatrix& gamma5() {
  static const SpinMatrix product = gamma(0) * gamma(1) * gamma(2) * gamma(3);
  return product;
}

}  // namespace wcg
