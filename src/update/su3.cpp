#include "update/su3.h"

namespace wcg::update {

ColourMatrix algebra_part(const ColourMatrix& m) {
  ColourMatrix x = (m - m.adjoint()) / 2;
  x.diagonal().array() -= x.trace() / double{colours};
  return x;
}

// As x^3 = t x + d (Cayley-Hamilton), Horner's rule needs only the factors of 1, x and x^2.
ColourMatrix exponential(const ColourMatrix& x) {
  constexpr int terms = 28;
  const ColourMatrix x2 = x * x;
  const double t = x2.trace().real() / 2;
  const Complex d = x2.cwiseProduct(x.transpose()).sum() / 3.0;
  std::array<Complex, 3> c{1, 0, 0};
  for (int n = terms; n > 0; --n) {
    const double shrink = 1.0 / n;
    c = {1.0 + shrink * d * c[2], shrink * (c[0] + t * c[2]), shrink * c[1]};
  }
  return c[0] * ColourMatrix::Identity() + c[1] * x + c[2] * x2;
}

}  // namespace wcg::update
