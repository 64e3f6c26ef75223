#include "gauge/su3.h"

namespace wcg {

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

ColourMatrix algebra_matrix(const AlgebraElement& element) {
  const auto& e = element;
  return ColourMatrix{{{0, e[6]}, {e[0], e[1]}, {e[2], e[3]}},
                      {{-e[0], e[1]}, {0, e[7]}, {e[4], e[5]}},
                      {{-e[2], e[3]}, {-e[4], e[5]}, {0, -e[6] - e[7]}}};
}

AlgebraElement algebra_element(const ColourMatrix& x) {
  return {x(0, 1).real(), x(0, 1).imag(), x(0, 2).real(), x(0, 2).imag(),
          x(1, 2).real(), x(1, 2).imag(), x(0, 0).imag(), x(1, 1).imag()};
}

}  // namespace wcg
